"""Spells that a block lists by name."""

import re

from msgspec.structs import replace

from rules.book.powers import Power, known
from rules.limits import USES
from rules.reading.statblock.powers.harms import uses_in
from rules.text.names import key

CASTS = re.compile(r"^spells?\b[^:]{0,30}:|\b(?:casts?|knows|memorized)\b:?", re.I)
_AROUND_THE_NAME = re.compile(
    r"\([^()]*\)?|^.*:|^(?:or|and) |\b\d\w\w(?: level)?\W*|\bx ?\d\b|\b\d ?x\b|\bspells?\b"
    r"|\d ?/ ?day|\bgaze\b|\bsong\b",
    re.I,
)


def spell_in(item: str, in_a_list: bool) -> Power | None:
    """The known spell that an item such as "sleep (x2)" names. In a list, each is cast once."""
    name = _AROUND_THE_NAME.sub("", item).strip(" .")
    # "gaze (charm)" names it in brackets.
    inner = re.fullmatch(r"(?:or )?(?:1 x )?[a-z ]+ \((charm|sleep)\)", item, re.I)
    spell = known().get(key(inner[1] if inner else name[:40]))
    # The monsters' own powers are known by name too, but none of those is against spells alone.
    if not spell or spell.when != "used" or spell.name == "breath":
        return None
    # A monster's "hold" or "shield" may be no spell at all.
    if not in_a_list and key(name) in ("hold", "shield", "turn", "cure", "oil", "potion"):
        return None
    times = re.search(r"\bx ?(\d)\b|\b(\d) ?x\b|\((\d)\)|^(\d+) a day", uses_in(item) or item)
    uses = int(next(filter(None, times.groups()))) if times else 1 if in_a_list else None
    return replace(spell, uses=(uses and min(uses, USES)) or None)
