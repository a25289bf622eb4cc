"""The parts that a power's line is made of. Each is one pattern, and the fields that it sets."""

import re
from collections.abc import Callable

from rules import dice, limits
from rules.book.classes import CLASSES
from rules.book.powers.record import KINDS, NAMED_EFFECTS, OWN_HP, PERSON, SAVES, UNDEAD
from rules.text.names import tidy, whole_number

Fields = dict[str, object]

MOST_MODIFIER = 20
FATES = {
    "dies": "dead",
    "petrified": "petrified",
    "vanquished": "vanquished",
    "flees": "fled",
    "surrenders": "surrendered",
}
NATURES = {
    UNDEAD: UNDEAD,
    "persons": PERSON,
    **{re.sub("mans$", "men", re.sub("f$", "ve", name) + "s"): name for name in CLASSES},
}
"""Whom a power may be kept to or kept from, by the plural that a line uses."""

_SPELLINGS = {
    r"\b(?:die|dead|death)$": "dies",
    r"\b(?:flee|fled)$": "flees",
    r"\b(?:turn(?:ed|s)? to stone)$": "petrified",
    r"\bparalysed\b": "paralyzed",
    r"\bparaly[sz]ation\b": "paralysis",
    r"\belectric(?:ity|al)?\b": "lightning",
    r"\b(?:hit dice|hit die)\b": "hd",
    r"\bhit points\b": "hp",
    r"\bdefence\b": "defense",
    r"\b(?:vs\.?|versus)(?= )": "against",
    r" ?(?:/ ?|\b(?:per|each|for each) )(?=day|level|round)": " a ",
    r"^once\b": "1",
    r"^twice\b": "2",
}
_DICE = r"(?:[0-9]*d[0-9]+|[0-9]+)(?: ?[-+] ?(?:[0-9]*d[0-9]+|[0-9]+))*"
_SIGNED = r"[-+] ?[0-9]+"
_KIND = "|".join(KINDS)
_KINDS = rf"(?:{_KIND})(?: (?:and|or) (?:{_KIND}))*"
_NATURE = "|".join([*NATURES, *NATURES.values()])
_AGAINST = rf"(?:against )?(?P<against>{'|'.join(SAVES)}|spell|wand)"
_OUTCOME = r"(?:for )?(?P<save>half|negates)"
TIMES = {"double": 2, "triple": 3, "quadruple": 4}


def _modifier(text: str | None) -> int:
    return whole_number(text or "0", "A modifier", -MOST_MODIFIER, MOST_MODIFIER)


def _count(text: str, what: str, highest: int, lowest: int = 1) -> int:
    return whole_number(text, what, lowest, highest)


def _amount(text: str, what: str, highest: int) -> str:
    _count(str(dice.bounds(text)[1]), f"The most {what}", highest)
    return dice.normalize(text)


def _kinds(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(_KIND, text)))


def _damage(found: re.Match[str]) -> Fields:
    amount = OWN_HP if "hp" in found[1] else _amount(found[1], "damage", limits.HIT_POINTS)
    return {"damage": amount, "per_level": "level" in found[0]} | (
        {"kind": kinds[0]} if (kinds := _kinds(found[0])) else {}
    )


def _save(found: re.Match[str]) -> Fields:
    """What it leaves unsaid stays as it was, so that "save +2" can amend a known power."""
    fields: Fields = {"saves": True}
    if outcome := re.search(_OUTCOME, found[0]):
        fields["save"] = outcome["save"]
    if against := re.search(_AGAINST, found[0]):
        fields["against"] = next(each for each in SAVES if each.startswith(against["against"]))
    if modifier := re.search(_SIGNED, found[0]):
        fields["save_modifier"] = _modifier(modifier[0])
    return fields


def _effect(name: str) -> Fields:
    helpless = name in NAMED_EFFECTS and NAMED_EFFECTS[name].helpless
    return {"effect": tidy(name, "effect's name")} | ({"helpless": True} if helpless else {})


_PARTS: dict[str, Callable[[re.Match[str]], Fields]] = {
    r"on (?:a )?hit": lambda _: {"when": "rider"},
    rf"attack(?: roll)? ?({_SIGNED})?": lambda m: {"attack": _modifier(m[1])},
    rf"save(?: (?:{_OUTCOME}|{_AGAINST})| ?(?:at )?{_SIGNED}){{0,3}}": _save,
    r"no save": lambda _: {"save": "none", "save_modifier": 0, "against": "spells"},
    rf"({_DICE}|own hp)(?: a level)?(?: (?:{_KIND}))?(?: damage)?(?: a level)?": _damage,
    rf"({_KIND})": lambda m: {"kind": m[1]},
    rf"({'|'.join(TIMES)}) damage": lambda m: {"times": TIMES[m[1]]},
    rf"heals? ({_DICE})(?: hp)?( a level)?": lambda m: {
        "heal": _amount(m[1], "healing", limits.HIT_POINTS),
        "per_level": bool(m[2]),
    },
    rf"({'|'.join(NAMED_EFFECTS)})|effect (.+)": lambda m: _effect(m[1] or m[2]),
    r"helpless": lambda _: {"helpless": True},
    rf"({_SIGNED}) to hit": lambda m: {"to_hit": _modifier(m[1])},
    rf"({_SIGNED}) defense": lambda m: {"defense": _modifier(m[1])},
    r"(heals? )?([0-9]+)(?: damage| hp)? a round": lambda m: {
        "each_round": _count(m[2], "A round's hit points", 999) * (1 if m[1] else -1)
    },
    rf"(?:for )?({_DICE}) rounds?": lambda m: {"rounds": _amount(m[1], "rounds", 999)},
    r"drains? ([0-9]+|a)(?: levels?)?": lambda m: {
        "drain": _count(m[1].replace("a", "1"), "The levels drained", limits.LEVEL)
    },
    rf"({'|'.join(FATES)})": lambda m: {"fate": FATES[m[1]]},
    r"turns?": lambda _: {"turns": True},
    r"up to ([0-9]+)(?: targets?)?|([0-9]+) targets?": lambda m: {
        "most": _count(m[1] or m[2], "The number of targets", limits.COMBATANTS)
    },
    r"any number(?: of targets)?": lambda _: {"most": None},
    r"self": lambda _: {"on_self": True},
    rf"({_DICE}) ?hd": lambda m: {"budget": _amount(m[1], "Hit Dice", limits.HIT_POINTS)},
    r"up to ([0-9]+) ?hd": lambda m: {"top_hit_dice": _count(m[1], "Hit Dice", limits.HIT_DICE, 0)},
    rf"only (?:the )?({_NATURE})": lambda m: {"only": NATURES.get(m[1], m[1])},
    rf"(?:not|never) (?:the )?({_NATURE})": lambda m: {"never": (NATURES.get(m[1], m[1]),)},
    r"([0-9]+)(?: times| uses)? a day": lambda m: {
        "uses": _count(m[1], "The uses", limits.USES),
        "stock": False,
    },
    r"([0-9]+) in stock|stock(?: of)? ([0-9]+)": lambda m: {
        "uses": _count(m[1] or m[2], "The stock", limits.USES),
        "stock": True,
    },
    r"without limit|no limit|unlimited|at will": lambda _: {"uses": None, "stock": False},
    UNDEAD: lambda _: {"undead": True},
    rf"immune to ({_KINDS})": lambda m: {"immune": _kinds(m[1])},
    r"(?:harmed|hit) only by (?:(silver)(?: or magic)?|magic(?: or (silver))?)": lambda m: {
        "harmed_by": m[1] or m[2] or "magic"
    },
    r"regenerates? ([0-9]+)(?: hp)?(?: a round)?": lambda m: {
        "regenerates": _count(m[1], "Regeneration", 999)
    },
    rf"unless (?:felled by )?({_KINDS})": lambda m: {"unless": _kinds(m[1])},
}


def split(line: str) -> list[str]:
    """Commas part a line, except in a list of kinds. "save or die" is two parts."""
    parts: list[str] = []
    for part in re.sub(r"((?:^|, ?)save\b[^,]*?) or (?:be )?", r"\1,", line).split(","):
        part = part.strip(" .")
        listing = parts and parts[-1].startswith(("immune to", "unless"))
        if listing and re.fullmatch(rf"(?:(?:and|or) )?{_KINDS}", _plain(part)):
            parts[-1] += " and " + re.sub("^(?:and|or) ", "", part)
        elif part:
            parts.append(part)
    return parts


def fields_of(part: str) -> Fields | None:
    part = part if part.startswith("effect ") else _plain(part)
    for pattern, fields in _PARTS.items():
        if found := re.fullmatch(pattern, part):
            return fields(found)
    return None


def _plain(part: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        part = re.sub(pattern, spelling, part)
    return part
