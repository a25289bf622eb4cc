"""Doubts about whatever looks like a monster, and is not in its room's fight."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.book.monster import Band, Unread
from rules.reading.rooms.creatures import Known, stem
from rules.reading.rooms.lines import STAT, unmarked
from rules.reading.rooms.mentions import Mention
from rules.reading.statblock import plural
from rules.reading.statblock.counts import COUNT, how_many, split_count
from rules.reading.statblock.plurals import is_plural
from rules.text.wording import quoted

# A count and a name that bold type, capitals or dice set apart from "12 pegs".
_COUNTED_NAME = re.compile(
    r"\*\*(\d{1,2} [A-Za-z' -]{3,30}):?\*\*|\b(\d{1,2}) \*\*([A-Za-z' -]{3,30})\*\*"
    r"|(?<![\w#+-])((?:\d{0,2}d\d{1,2}(?:\+\d)?|\d{1,2})(?: [A-Z][a-z]{2,20}){1,3})"
)
_A_DOER = re.compile(
    rf"(?i)\b({COUNT}(?: [a-z'-]{{2,20}}){{1,3}}?) "
    r"(?:lives? here|(?:lurk|dwell|sleep|prowl|roost)s?|(?:will )?attacks? (?:any|the|on|if|when)"
    r"|(?:is|are) (?:sleep|hid|guard|wait|nest|feed)ing)\b"
)
_GUARDS = re.compile(
    rf"(?i)\b(?:guarded|inhabited|occupied) by ({COUNT}(?: [a-z'-]{{2,20}}){{1,3}})"
)
# A terse key gives its monsters a sentence to themselves: "Four gloamers."
_A_BARE_COUNT = re.compile(rf"(?im)(?:^|(?<=[.:] ))({COUNT}(?: [a-z'-]{{2,20}}){{1,3}})(?=[.,]|$)")
_THINGS = re.compile(
    r"(?i)\b(?:alcove|arrow|bag|barrel|bed|bench|book|bottle|box|brazier|bunk|cage|candle|carpet"
    r"|cask|cell|chair|chest|coffin|coin|column|corpse|cot|crate|door|exit|gem|jar|key|niche|piece"
    r"|pillar|potion|sack|scroll|shelve|skull|stair|statue|step|table|tomb|torch|urn|window)e?s\b"
)
_NO_CREATURE = re.compile(
    r"(?i)\b(?:gold|silver|copper|coin|gem|potion|scroll|chest|door|point|damage|round|turn|day"
    r"|hour|feet|level|arrow|bolt|spell|strength|dexterity|constitution|charisma|hit)"
)
_ITS_WORTH = re.compile(r"[^.]{0,20}?\d ?[gsp]p\b")
_HIT_POINTS = re.compile(r"(?i)(?:^|[(:,;|] ?)\W{0,3}hp\W{1,4}\d")
_FOLK = ("elf", "dwarf", "halfling", "gnome")
"""A room's history is full of them."""


def nouns(name: str) -> list[str]:
    return [stem(word) for word in re.findall(r"\w+", name)] or [""]


def left_out(
    lines: list[str],
    bands: list[Band],
    unread: list[Unread],
    named: list[Mention],
    known: Known,
    has_blocks: bool,
) -> Iterator[str]:
    """`has_blocks` says that the room or its module gives a block wherever it means a fight."""
    here = {noun for band in bands for noun in nouns(band.monster.name)}
    here |= {noun for each in unread for noun in nouns(each.text[:80])}
    strays = [m for m in named if nouns(m.monster.name if m.monster else m.name)[-1] not in here]
    unknown = [m.words for m in strays if not m.monster and _is_missed(m, bands, has_blocks)]
    unknown += _set_apart(lines, here, known)
    yield from (f"did not add {quoted(words)}, with no stat block" for words in unknown)
    uncounted = {
        m.monster.name: m.words
        for m in strays
        if m.monster and stem(m.monster.name) not in _FOLK and (is_plural(m.name) or not here)
        if not has_blocks and not m.count
    }
    for words in list(uncounted.values())[:2]:
        yield f"did not add {quoted(words)}, which may be only spoken of"
    if not (here or unknown or uncounted):
        text = "\n".join(map(unmarked, lines))
        doers = [*_A_DOER.finditer(text.replace("\n", " ")), *_GUARDS.finditer(text)]
        listed = [] if has_blocks else _A_BARE_COUNT.finditer(text)
        doers += [each for each in listed if is_plural(each[1]) and not _THINGS.search(each[1])]
        yield from (f"did not add {quoted(doer[1])}, with no stat block" for doer in doers[:1])
    if not unknown and _totals_in(lines) > len(bands) + len(unread):
        yield "has hit points for a monster that was not read"


def _is_missed(creature: Mention, bands: list[Band], has_blocks: bool) -> bool:
    """Beside blocks, "two guards" or "a cleric" is most often one of those that have them."""
    if creature.hp or not has_blocks:
        return bool(creature.count)
    count = creature.count or ""
    is_plain = creature.is_many and re.fullmatch(r"[1-9]\d?|[a-z ]+", count)
    return bool(is_plain) and how_many(count)[0] > sum(band.count for band in bands)


def _set_apart(lines: list[str], here: set[str], known: Known) -> Iterator[str]:
    for line in (line for line in lines if not STAT.search(line)):
        for counted in _COUNTED_NAME.finditer(line):
            words = " ".join(filter(None, counted.groups())).strip()
            count, name = split_count(words)
            is_many = plural(name) == name or "d" in (count or "")
            noun = nouns(name)[-1]
            is_new = noun not in here and not known.called(noun) and not known.called(name)
            is_a_thing = _NO_CREATURE.search(name) or _ITS_WORTH.match(line, counted.end())
            if is_many and is_new and not is_a_thing:
                yield words


def _totals_in(lines: list[str]) -> int:
    """How many lists of hit points there are. One may take several lines, each with its label."""
    marked = [len(_HIT_POINTS.findall(line)) for line in lines if line.strip()]
    is_only_totals = [bool(re.match(r"(?i)\W*hp\W", line)) for line in lines if line.strip()]
    repeats = sum(a and b for a, b in pairwise(is_only_totals))
    return sum(marked) - repeats
