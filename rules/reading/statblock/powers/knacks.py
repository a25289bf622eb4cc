"""Abilities that books put in plain words: hugs, grips, swallowing, resistances and surprise.

Each reader gives a power's line from one statement, and only if that line says all that matters.
"""

import re
from collections.abc import Callable

from rules.reading.statblock.amounts import AMOUNT, DICE, RANGE, dice
from rules.reading.statblock.powers.defenses import KIND_WORDS, kinds_in
from rules.text.wording import listed

_ROLL = rf"({DICE}|{RANGE})"
_KINDS = rf"((?:(?:{'|'.join(KIND_WORDS.values())})(?:-based)?(?:,? or |,? and |, |/)?){{1,6}})"
_HARMED = "(?:harmed|hit|hurt|damaged)"
_DENIED = re.compile(r"\b(?:not|no|cannot|never|victims?|characters?|targets?|ring)\b", re.I)
_CONDITIONAL = re.compile(r"\b(?:if|when|while|unless|from|in (?!6|\d)|forests?|woodland)", re.I)


def _listed(text: str) -> str:
    return listed(kinds_in(text), most=len(KIND_WORDS))


def hug(text: str) -> str | None:
    amount = re.search(_ROLL, text)
    if not (amount and re.search(r"\b(?:hugs?|rends?)\b", text, re.I)):
        return None
    if roll := re.search(r"\b(1[5-9]|20)(?:\+| or (?:more|better|higher))", text):
        return f"on a hit, on a roll of {roll[1]}, {dice(amount[1])} damage"
    lasts = re.search(r"(?:per|each|a|/) ?round", text, re.I)
    return None if lasts else f"on two hits, {dice(amount[1])} damage"


def grip(text: str) -> str | None:
    holds = re.search(
        r"blood (?:drain|suck)|(?:drain|suck)s? blood|constrict|\bcoils\b", text, re.I
    )
    each = re.search(
        rf"automatic {_ROLL}|{_ROLL}(?: \w+){{0,3}}?(?: per | each |/| a )r(?:oun)?d"
        rf"|{_ROLL} automatic damage immediately",
        text,
        re.I,
    )
    if not (holds and each) or re.search(r"%|tentacle|level|\bsave", text, re.I):
        return None
    amount = dice(each[1] or each[2] or each[3])
    return f"on a hit, {f'{amount} damage, ' if each[3] else ''}seized, {amount} damage a round"


def swallow(text: str) -> str | None:
    amount = re.search(rf"({AMOUNT}) (?:\w+ )?(?:damage|hp) (?:per|each|a) round", text, re.I)
    if not (amount and re.search(r"\bswallow", text, re.I)):
        return None
    margin = re.search(r"\b([2-8]) (?:or more|higher|more)(?: than)?\b", text)
    roll = re.search(r"roll of (1[5-9]|20)\b", text)
    high = f"hitting by {margin[1]}" if margin else f"on a roll of {roll[1]}" if roll else None
    whom = ", only halflings or dwarves" if re.search(r"\bsmall victim", text) else ""
    whom = whom or (", only persons" if re.search(r"(?i)man-sized", text) else "")
    return high and f"on a hit, {high}, swallowed, {dice(amount[1])} damage a round{whom}"


def only_by(text: str) -> str | None:
    found = re.search(
        rf"(?:only (?:be )?{_HARMED}|{_HARMED} only) by {_KINDS}"
        rf"|unharmed by all attacks (?:but|except) {_KINDS}",
        text,
        re.I,
    )
    if not found or re.search(r"magic|silver|weapon|spell|other", text, re.I):
        return None
    return f"harmed only by {_listed(found[0])}"


def resistance(text: str) -> str | None:
    found = re.search(
        rf"\b(half|1/2|double) (?:damage (?:from|by)|dmg(?: from)?) {_KINDS}(?!\w)", text, re.I
    )
    if not found or _DENIED.search(text) or re.search(r"\bsav", text, re.I):
        return None
    how = "double" if found[1].lower() == "double" else "half"
    return f"{how} damage from {_listed(found[2])}"


def bones(text: str) -> str | None:
    found = re.fullmatch(
        r"(?i)(?:takes )?(?:only )?(?:half|1/2) damage from (?:blades|(?:edged|bladed) weapons)\W*",
        text,
    )
    return found and "half damage from blades"


def absorption(text: str) -> str | None:
    found = re.search(rf"\bhealed by {_KINDS}", text, re.I)
    return (found and not _DENIED.search(text) and f"healed by {_listed(found[1])}") or None


def magic_resistance(text: str) -> str | None:
    found = re.fullmatch(r"(?i)magic resistance\W{1,3}(\d\d?)%\W*|(\d\d?)% magic resistance", text)
    return found and f"{found[1] or found[2]}% magic resistance"


def boulder(text: str) -> str | None:
    found = re.fullmatch(rf"(?i)(?:hurl|throw)\w* (?:rocks|boulders) \({_ROLL}\)", text)
    return found and f"attack, {dice(found[1])} damage"


def stealth(text: str) -> str | None:
    found = re.search(
        r"^surprises?\b(?: opponents| prey)?\W{1,3}(?:on (?:a )?(?:roll of )?)?(?:1-)?([3-6])\b",
        text,
        re.I,
    )
    return None if not found or _CONDITIONAL.search(text) else f"surprises on {found[1]}"


READERS: dict[str, Callable[[str], str | None]] = {
    "hug": hug,
    "grip": grip,
    "swallow": swallow,
    "jelly": only_by,
    "resistance": resistance,
    "bones": bones,
    "absorption": absorption,
    "magic resistance": magic_resistance,
    "stealth": stealth,
    "boulder": boulder,
}
