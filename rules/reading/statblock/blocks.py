"""Running text divided into monsters: a field that comes again belongs to the next one."""

import re
from collections.abc import Iterator

from rules.reading.statblock.amounts import DICE, RANGE
from rules.reading.statblock.entry import Entry
from rules.reading.statblock.extent import split_value
from rules.reading.statblock.headings import Gap, Sign, gap_after
from rules.reading.statblock.labels import COMBAT, ESSENTIAL, NUMERIC
from rules.reading.statblock.markup import plain
from rules.reading.statblock.prose import without_prose
from rules.reading.statblock.scan import Piece, pieces
from rules.text.wording import quoted

_ABILITY = re.compile(r"^\W{0,3}([A-Z][\w' -]{2,30}: .+(?:\n[a-z].*)*)", re.M)
_BARE_ATTACK = re.compile(rf"[,;] ((?:\d )?[a-z][a-z +]{{2,30}}\(?(?:{DICE}|{RANGE}).*)", re.I)
_TAIL = re.compile(rf"(?:.*(?:[)\]]|{DICE}|{RANGE}|[,;](?= \d))|none|nil)(.+)", re.I)
_ANOTHER_VALUE = re.compile(
    r"[ |,]{0,4}[-+/.]? ?\d(?!\d?[.)] ?$)|-?[a-z]{1,9}\d|-(?:[A-Za-z]|[;, ]*$)|[a-z]"
)


def blocks(text: str) -> Iterator[Entry | str]:
    """Each stat block as an entry, and the text that is no part of one."""
    text = plain(text)
    found = without_prose(pieces(text))
    fields = {piece.field for piece in found}
    if not _is_monster(fields):
        yield text
        return
    gaps = [gap_after(piece) for piece in found]
    starts = _starts(found, gaps)
    last: Entry | None = None
    yield gaps[0].unused
    for start, end in zip(starts, [*starts[1:], len(found)], strict=True):
        entry, unused = _entry(found, gaps, start, end)
        if _is_monster({piece.field for piece in found[start:end]}):
            yield (last := entry)
        elif last:
            # Such as "Charge: damage 2d6" among the notes under a block.
            note = f"{entry.heading}: " + "".join(p.label + p.text for p in found[start:end])
            last.put("special", note.partition("\n")[0])
            last.assumed.append(f"{quoted(entry.heading)} is a note, not a monster")
        else:
            yield entry.heading
        yield from unused


def _is_monster(fields: set[str]) -> bool:
    return bool(fields & ESSENTIAL) or len(fields & COMBAT) > 1


def _starts(found: list[Piece], gaps: list[Gap]) -> list[int]:
    """The index of each monster's first piece."""
    starts = [1]
    seen = {found[1].field: 1}
    for i, piece in enumerate(found[2:], start=2):
        sign = gaps[i - 1].sign
        earlier = seen.get(piece.field, 0)
        begun = any(seen.get(field, 0) >= starts[-1] for field in ESSENTIAL)
        if piece.field == "name":
            if earlier >= starts[-1] or (begun and gaps[starts[-1] - 1].name):
                starts.append(i)
        elif sign is Sign.MARKED and piece.field in COMBAT and begun:
            starts.append(i)
        elif earlier >= starts[-1] and piece.field != "special":
            best = max(range(earlier + 1, i + 1), key=lambda k: (gaps[k - 1].sign, k))
            if gaps[best - 1].sign >= (Sign.WORDS if piece.field in COMBAT else Sign.CAPITALS):
                starts.append(best)
        elif sign is Sign.OWN_LINE and piece.field in ESSENTIAL and begun:
            starts.append(i)
        seen[piece.field] = i
    return starts


def _entry(found: list[Piece], gaps: list[Gap], start: int, end: int) -> tuple[Entry, list[str]]:
    """The monster in a run of pieces, and the text around its values."""
    entry = Entry(gaps[start - 1].name)
    if gaps[start - 1].guessed:
        entry.assumed.append(f"the name {quoted(entry.heading)}, from text that runs together")
    unused: list[str] = []
    bare_attack = None
    for i, piece in enumerate(found[start:end], start=start):
        if i + 1 == end < len(found):
            value, rest = gaps[i].value, gaps[i].unused
        else:
            value, rest = split_value(piece.field, piece.text)
        entry.put(piece.field, value)
        remark, _, lines = rest.partition("\n")
        if attack := _BARE_ATTACK.match(remark):
            bare_attack = attack[1]
        elif _is_cut_short(piece.field, remark):
            raise entry.refusal(
                f"{quoted(value + remark.rstrip(' ;,|'))} is not one value for {piece.field}. "
                "Give each monster a block of its own, with one value."
            )
        for ability in _ABILITY.findall(lines):
            entry.put("special", ability)
        unused.append(rest if i + 1 == end else lines)
    if bare_attack and not entry.fields.keys() & {"attacks", "damage"}:
        entry.put("attacks", bare_attack)
    if found[end - 1].field not in NUMERIC and (tail := _TAIL.match(value[-200:].strip())):
        entry.tail = tail[1]
    return entry, unused


def _is_cut_short(field: str, remark: str) -> bool:
    """Whether what follows a number is more of it: a second column, a date, a slip of the key."""
    if field == "movement" and remark.startswith(","):
        return False
    return field in NUMERIC & COMBAT and bool(_ANOTHER_VALUE.match(remark))
