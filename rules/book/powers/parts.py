"""Reading a line into its parts, and writing parts back as a line."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from rules import dice, limits
from rules.book.powers.forms import FORMS, RIVALS
from rules.book.powers.words import KINDS, NATURES, OWN_HP, SAVES, SOURCES
from rules.errors import RuleError
from rules.text.names import plain_signs, tidy, whole_number
from rules.text.wording import listed, quoted

EXAMPLE = "1d6 fire a level, save half"
MOST_MODIFIER = 20


class Part(NamedTuple):
    """What fills the placeholders of one form."""

    n: int = 0
    dice: str = ""
    of: tuple[str, ...] = ()


Parts = Mapping[str, Part]
"""By the names of their forms."""

_TERM = r"(?:[0-9]*d[0-9]+|(?:[0-9]+\*)?level(?:/[1-9])?|[0-9]+)"
_DICE = rf"{_TERM}(?: ?[-+] ?{_TERM})*"
_SIGNED = r"[-+] ?[0-9]+"
_KIND = "|".join(KINDS)
_HARM = "|".join((*KINDS, *SOURCES))
_NATURE = "|".join([*NATURES, *NATURES.values()])
_PLURALS = {nature: plural for plural, nature in NATURES.items()}
_LIST = r"(?P<list>(?:{0})(?: (?:and|or) (?:{0}))*)"
_PLACEHOLDERS = {
    "{n}": r"(?P<n>[0-9]+)",
    "{+n}": rf"(?P<signed>{_SIGNED})",
    "{dice}": rf"(?P<dice>{_DICE}|{OWN_HP})",
    "{tiers}": rf"(?P<tiers>{_TERM}(?:/{_TERM}){{1,9}})",
    "{kind}": rf"(?P<word>{_KIND})",
    "{kinds}": _LIST.format(_HARM),
    "{kinds or}": _LIST.format(_HARM),
    "{natures}": _LIST.format(_NATURE),
    "{natures or}": _LIST.format(_NATURE),
    "{name}": r"(?P<name>.+)",
    "{s}": "s?",
}
_SLOT = re.compile(r"(\{[^}]+\}|\([^)]+\))")
_RANGES = {
    "daily": (1, limits.USES),
    "stock": (1, limits.USES),
    "drain": (1, limits.LEVEL),
    "attacks": (2, 4),
    "missiles": (1, 20),
    "top_hit_dice": (0, limits.HIT_DICE),
    "ac": (0, 9),
    "missile_ac": (0, 9),
    "surprises": (1, 6),
    "chance": (1, 5),
    "magic_resistance": (1, 100),
    "plus_resists": (1, 100),
}
_MOST = {
    "rounds": 999,
    "turns": 999,
    "days": 999,
    "hurts": 999,
    "most": limits.COMBATANTS,
    "summon": 99,
    "batches": 20,
    "slowed_by": 999,
}
_SPELLINGS = {
    r"\b(?:die|(?<!against )(?<!vs )(?<!vs. )death|(?<!the )dead)$": "dies",
    r"\b(?:flee|fled)$": "flees",
    r"\b(?:turn(?:ed|s)? to stone)$": "petrified",
    r"\bparalysed\b": "paralyzed",
    r"\bparaly[sz]ation\b": "paralysis",
    r"\belectric(?:ity|al)?\b": "lightning",
    r"\b(?:hit dice|hit die)\b": "hd",
    r"(?<=[0-9])hd$": " hd",
    r"\bhit points\b": "hp",
    r"\bdefence\b": "defense",
    r"\b(?:vs\.?|versus)(?= )": "against",
    r"(?<![0-9]) ?/ ?(?=day|level|round)|/ ?(?=day|level|round)": " a ",
    r" ?\b(?:per|for each) (?=day|level|round)|(?<!saves) each (?=day|level|round)": " a ",
    r"^once\b(?! for)": "1",
    r"^twice\b": "2",
    r"^on hit$": "on a hit",
    r"^attack(?: roll)? ?(?=[-+])": "attack ",
    r"^attack(?: roll)?$": "attack +0",
    r"^heals? (\S+(?: ?[-+] ?\S+)*)(?: hp)?( a level| a round|)$": r"heal \1\2",
    r"^([0-9]+)(?: hp)? a round$": r"\1 damage a round",
    r"^for (?=.* (?:rounds?|turns?)$)": "",
    r"^drains? a\b": "drain 1",
    r"^drains? ([0-9]+)(?: levels?)?$": r"drain \1 levels",
    r"^turns$": "turn",
    r"^(?:up to )?([0-9d]+) targets?$": r"up to \1",
    r" of targets$": "",
    r"^(?:not|never) (?!flees)(?:the )?": "not ",
    r"^only the ": "only ",
    r"^([0-9]+) (?:times|uses) a day$": r"\1 a day",
    r"^stock(?: of)? ([0-9]+)$": r"\1 in stock",
    r"^(?:without limit|no limit|unlimited)$": "at will",
    r"^hit only by": "harmed only by",
    r"by (?:magic or )?silver$": "by silver or magic",
    r"^regenerates? ([0-9]+)(?: hp)?(?: a round)?$": r"regenerates \1",
    r"^unless (?!felled)": "unless felled by ",
    r"^double attacks$": "2 attacks",
    r"\bsaving throws$": "saves",
}
_AGAINST = rf"(?:against )?({'|'.join(SAVES)}|spell|wand|death)"
_SAVE = re.compile(rf"save(?: (?:(?:for )?(?:half|negates)|{_AGAINST})| ?(?:at )?{_SIGNED}){{0,3}}")
_DAMAGE = re.compile(rf"({_DICE}|{OWN_HP})(?: a level)?(?: ({_KIND}))?(?: damage)?(?: a level)?")
_LISTING = re.compile(rf"(?:immune to|unless|cures|.* (?:from|by|saves against)) .*(?:{_HARM})")


def scaled(amount: str, level: int) -> str:
    """Dice such as "2d6+level" or "1d4+level/3", for a user of that level."""
    if "level" not in amount:
        return amount
    term = r"(?:([0-9]+)\*)?level(?:/([1-9]))?"
    return re.sub(term, lambda m: str(int(m[1] or 1) * level // int(m[2] or 1)), amount)


@lru_cache(maxsize=4096)
def read(line: str, conditions: frozenset[str] = frozenset()) -> Parts:
    """`conditions` are the effects that the line may name by themselves."""
    parts: dict[str, Part] = {}
    for text in _split(plain_signs(line).lower()):
        if not (found := _parts_of(text, conditions)):
            raise RuleError(
                f"I do not understand {quoted(text)} in that power. A line has parts between "
                f'commas, like "{EXAMPLE}". /help topic:power lines lists them all.'
            )
        for what, part in found.items():
            old = parts.get(what, part)
            is_list = what == "nature" or re.search("{kinds|{natures", FORMS[what])
            if is_list and old.n == part.n:
                part = part._replace(of=tuple(dict.fromkeys(old.of + part.of)))
            elif old != part or any(rival in parts for rival in _rivals(what)):
                raise RuleError(
                    f"{quoted(text)} goes against an earlier part of that power. "
                    f'Keep one of them, as in "{EXAMPLE}".'
                )
            parts[what] = part
    return parts


def _rivals(what: str) -> list[str]:
    return [other for group in RIVALS if what in group for other in group if other != what]


def merged(base: Parts, changes: Parts) -> dict[str, Part]:
    dropped = {rival for what in changes for rival in _rivals(what)}
    if changes.get("save") == Part(of=("no save",)):
        dropped |= {"save_modifier", "against"}
    return {what: part for what, part in base.items() if what not in dropped} | dict(changes)


def _split(line: str) -> list[str]:
    """Commas part a line, except in a list of kinds. "save or die" is two parts."""
    parts: list[str] = []
    for part in re.sub(r"((?:^|, ?)save\b[^,]*?) or (?:be )?", r"\1,", line).split(","):
        part = part.strip(" .")
        more = re.fullmatch(rf"(?:(?:and|or) )?{_PLACEHOLDERS['{kinds}']}", _plain(part))
        if more and parts and _LISTING.fullmatch(_plain(parts[-1])):
            parts[-1] += f" and {more['list']}"
        elif part:
            parts.append(part)
    return parts


def _plain(text: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    def piece(text: str) -> str:
        choice = f"(?P<word>{text[1:]}" if text.startswith("(") else re.escape(text.lower())
        return _PLACEHOLDERS.get(text, choice)

    return {what: re.compile("".join(map(piece, _SLOT.split(f)))) for what, f in FORMS.items()}


def _parts_of(text: str, conditions: frozenset[str]) -> dict[str, Part]:
    text = text if text.startswith(("effect ", "summons ", "the gm ")) else _plain(text)
    if text in conditions:
        text = f"effect {text}"
    if found := _DAMAGE.fullmatch(text):
        parts = {"damage": Part(dice=_amount("damage", found[1]))}
        parts |= {"kind": Part(of=(found[2],))} if found[2] else {}
        return parts | ({"per_level": Part()} if " a level" in text else {})
    if text.startswith("heal ") and text.endswith(" a level"):
        healing = _parts_of(text.removesuffix(" a level"), conditions)
        return healing and healing | {"per_level": Part()}
    if _SAVE.fullmatch(text):
        return _save(text)
    for what, pattern in _patterns().items():
        if found := pattern.fullmatch(text):
            return {what: _filled(what, found.groupdict())}
    return {}


def _save(text: str) -> dict[str, Part]:
    """What it leaves unsaid stays as it was, so that "save +2" can amend a known power."""
    parts = {}
    if against := re.search(_AGAINST, text):
        parts["against"] = Part(
            of=tuple(each for each in (*SAVES, "death") if each.startswith(against[1]))
        )
    if modifier := re.search(_SIGNED, text):
        parts["save_modifier"] = _filled("save_modifier", {"signed": modifier[0]})
    if not parts or re.search("half|negates", text):
        parts["save"] = Part(of=("save half" if "half" in text else "save",))
    return parts


def _filled(what: str, found: Mapping[str, str]) -> Part:
    n, of = 0, tuple[str, ...]()
    if "signed" in found:
        n = whole_number(found["signed"], "A modifier", -MOST_MODIFIER, MOST_MODIFIER)
    elif "n" in found:
        label = f'The number in "{FORMS[what].replace("{n}", "N").replace("{s}", "s")}"'
        n = whole_number(found["n"], label, *_RANGES.get(what, (1, 999)))
    if "list" in found:
        words = (NATURES.get(word, word) for word in re.split(" (?:and|or) ", found["list"]))
        of = tuple(dict.fromkeys(words))
    elif "tiers" in found:
        of = tuple(_amount("most", tier) for tier in found["tiers"].split("/"))
    elif word := found.get("word") or found.get("name"):
        of = (tidy(word, "effect's name") if what == "effect" else word,)
    return Part(n, _amount(what, found["dice"]) if "dice" in found else "", of)


def _amount(what: str, text: str) -> str:
    if text == OWN_HP and what == "damage":
        return text
    most = dice.bounds(scaled(text, 9))[1]
    whole_number(str(most), f"The most that {text} comes to", 1, _MOST.get(what, limits.HIT_POINTS))
    return text.replace(" ", "") if "level" in text else dice.normalize(text)


def write(parts: Parts, conditions: frozenset[str] = frozenset()) -> str:
    return ", ".join(text for what in FORMS for text in _written(what, parts, conditions))


def _written(what: str, parts: Parts, conditions: frozenset[str]) -> Iterator[str]:
    """Damage takes in its kind, and a save its modifier and what it is against."""
    if what == "save" and parts.keys() & {"save", "save_modifier", "against"}:
        save, modifier = parts.get("save", Part(of=("save",))), parts.get("save_modifier")
        signed = f" {modifier.n:+}" if modifier else ""
        yield (
            save.of[0] + signed + "".join(f" against {a}" for a in parts.get("against", Part()).of)
        )
    if (part := parts.get(what)) is None or what in ("save", "save_modifier", "against"):
        return
    each = " a level" * ("per_level" in parts)
    if what == "damage":
        yield f"{part.dice} {parts.get('kind', Part(of=('damage',))).of[0]}{each}"
    elif what == "heal":
        yield f"heal {part.dice}{each}"
    elif what in ("nature", "never"):
        yield from (_form(what, Part(of=(one,))) for one in part.of)
    elif what == "effect" and part.of[0] in conditions:
        yield part.of[0]
    elif what != "per_level" and not (what == "kind" and "damage" in parts):
        yield _form(what, part).removesuffix(" +0" if what == "attack" else "")


def _form(what: str, part: Part) -> str:
    def fill(found: re.Match[str]) -> str:
        slot = found[0]
        if slot.startswith(("{kinds", "{natures")):
            words = [_PLURALS[word] for word in part.of] if "natures" in slot else part.of
            return listed(words, "or" if slot.endswith(" or}") else "and", most=len(words))
        plain = {"{n}": str(part.n), "{+n}": f"{part.n:+}", "{dice}": part.dice}
        plain["{s}"] = "" if part.n == 1 or part.dice == "1" else "s"
        return plain.get(slot, "/".join(part.of))

    return _SLOT.sub(fill, FORMS[what])
