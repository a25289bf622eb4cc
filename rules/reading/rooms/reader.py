"""A module's text, read into a fight for each room that has monsters. No part refuses the whole."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules import limits
from rules.book import games
from rules.book.monster import Band, Monster, Unread
from rules.book.room import Room
from rules.errors import RuleError
from rules.reading.rooms.blocks import Printed, printed_in
from rules.reading.rooms.lines import STAT, in_title_case, unmarked
from rules.reading.rooms.mentions import Known, mentions
from rules.reading.rooms.occupants import kinds, occupants
from rules.reading.rooms.sections import WANDERING, Section, sections
from rules.reading.starters import starters
from rules.reading.statblock import plural, singular, stat_line
from rules.text.names import key
from rules.text.wording import quoted

_BESTIARY = re.compile(r"monster|creature|bestiary|appendix|stat(?:istic)?s|npcs|roster", re.I)
_NO_FIGHT = re.compile(r"encounter|random|rumou?r|level|background|intro|conclusion", re.I)
_MOST_LINES = 300 * limits.PAGES
_MOST_STATS = 30 * limits.PAGES
_LONGEST_ROOM = 10 * limits.ROOM_TEXT
_LONGEST_NAME = 66
"""With a module's title, it must fit in the 100 characters of a suggestion."""


@dataclass
class Module:
    title: str = ""
    rooms: list[Room] = field(default_factory=list)
    """Those that have monsters, read or not."""
    empty: list[Room] = field(default_factory=list)

    @property
    def doubted(self) -> list[Room]:
        """The empty rooms that may have monsters after all."""
        return [room for room in self.empty if room.doubts]


def read_module(text: str, saved: Mapping[str, Monster], game: str | None = None) -> Module | None:
    """None if the text has no numbered rooms."""
    if text.count("\n") > _MOST_LINES or len(STAT.findall(text)) > _MOST_STATS:
        raise RuleError("That text is too long to read at once. Send one level of it at a time.")
    usual = Known({**starters(game or games.DEFAULT), **saved})
    parts = sections(text, lambda name: key(singular(name)) in usual)
    if not any(part.number for part in parts):
        return None
    printed = [(part, printed_in(part, usual, game)) for part in parts]
    in_rooms = [blocks for part, blocks in printed if part.number]
    # A module may print a monster once, in an appendix or in the first room that has it.
    first = kinds([band for blocks in reversed(in_rooms) for band in blocks.bands])
    apart = kinds([band for part, blocks in printed if not part.number for band in blocks.bands])
    known = Known(first | usual | apart)
    known.printed = frozenset(first | apart)
    prints_blocks = _prints_blocks(in_rooms, known)
    rooms: dict[int, list[Room]] = {}
    for at, (part, blocks) in enumerate(printed):
        if part.number:
            known.update(kinds(blocks.bands))
            rooms[at] = [_room(part, blocks, known, prints_blocks)]
    used = {key(singular(band.monster.name)) for (room,) in rooms.values() for band in room.bands}
    for at, (part, blocks) in enumerate(printed):
        if not part.number:
            rooms[at] = list(_outside_the_rooms(part, blocks, used, known))
    module = Module(_title(parts[0] if parts[0].lines else parts[1]))
    for room in _told_apart([room for at in sorted(rooms) for room in rooms[at]]):
        (module.rooms if room.is_a_fight else module.empty).append(room)
    return module


def _prints_blocks(rooms: list[Printed], known: Known) -> bool:
    """Whether nearly every room that speaks of some monsters has a stat block."""
    with_blocks = sum(bool(room.bands or room.unread) for room in rooms)
    without = (room.prose for room in rooms if not (room.bands or room.unread))
    counted = ([m for m in mentions(prose, known) if m.count and m.is_many] for prose in without)
    return with_blocks >= 5 and with_blocks >= 3 * sum(map(bool, counted))


def _title(opening: Section) -> str:
    lines = [line for line in opening.lines[:40] if line.strip()]
    line = next((line for line in lines if line.startswith("# ")), lines[0] if lines else "")
    words = unmarked(line).strip(' ",;')
    is_title = line.lstrip().startswith(("#", "**")) or words.isupper() or words.istitle()
    is_title = is_title and not opening.number and not STAT.search(words)
    return in_title_case(words) if is_title and len(words) <= limits.NAME else ""


def _room(section: Section, printed: Printed, known: Known, prints_blocks: bool) -> Room:
    found = occupants(section, printed, known, prints_blocks)
    note = _note(section)
    if len(note) > _LONGEST_ROOM:
        found.doubts.append("it runs on for pages, and may hold rooms that have no numbers")
    bands: list[Band] = []
    for band in found.bands:
        if sum(each.count for each in bands) + band.count <= limits.COMBATANTS:
            bands.append(band)
        else:
            cause = f"A fight holds at most {limits.COMBATANTS} combatants. List fewer."
            found.unread.append(Unread(stat_line(band), cause))
    return Room(
        title=in_title_case(section.title) or f"Room {section.number}",
        number=section.number,
        site=section.site,
        bands=tuple(bands),
        unread=tuple(found.unread[: limits.UNREAD]),
        doubts=tuple(dict.fromkeys(found.doubts))[:3],
        note=note if len(note) <= limits.ROOM_TEXT else f"{note[: limits.ROOM_TEXT - 1]}…",
    )


def _note(section: Section) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, section.lines))).strip()


def _outside_the_rooms(
    part: Section, printed: Printed, used: set[str], known: Known
) -> Iterator[Room]:
    """Each block of wanderers is a fight, and so is a part that may be a room with no number."""
    title = in_title_case(part.title)
    wander = WANDERING.search(title) or any(band.appearing for band in printed.bands)
    if wander or not title:
        for band in printed.bands:
            if title or band.appearing:
                name = f"Wandering {plural(band.monster.name)}"
                yield Room(title=name, bands=(band,), site=part.site)
        if title and printed.unread:
            unread = tuple(printed.unread[: limits.UNREAD])
            yield Room(title="Wandering monsters", bands=(), unread=unread, site=part.site)
    elif _BESTIARY.search(title):
        return
    elif kinds(printed.bands).keys() - used:
        yield replace(_room(part, printed, known, True), title=title)
    elif not _NO_FIGHT.search(title) and part.lines[0].startswith("##"):
        counted = (m for m in mentions(printed.prose, known) if m.count and m.is_many)
        if named := next(counted, None):
            doubt = f"did not add {quoted(named.words)}, since this heading has no number"
            yield Room(title=title, bands=(), doubts=(doubt,), site=part.site)


def _told_apart(rooms: list[Room]) -> Iterator[Room]:
    """Each gets a name of its own, short enough to be offered."""
    seen: Counter[str] = Counter()
    for room in rooms:
        spare = _LONGEST_NAME - 5 - len(room.name) + len(room.title)
        room = replace(room, title=room.title[:spare].strip())
        seen[name := key(room.name)] += 1
        yield replace(room, title=f"{room.title} ({seen[name]})") if seen[name] > 1 else room
