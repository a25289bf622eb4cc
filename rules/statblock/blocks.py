"""Running text divided into monsters: a field that comes again belongs to the next one."""

import re
from collections.abc import Iterator

from rules.names import quoted
from rules.statblock.entry import Entry
from rules.statblock.extent import split_value
from rules.statblock.headings import Gap, Sign, gap_after
from rules.statblock.labels import COMBAT, ESSENTIAL, NUMERIC
from rules.statblock.markup import plain
from rules.statblock.scan import Piece, pieces


def blocks(text: str) -> Iterator[Entry | str]:
    """Each stat block as an entry, and the text that is no part of one."""
    text = plain(text)
    found = pieces(text)
    if not any(piece.field in ESSENTIAL for piece in found) and (
        sum(piece.field in COMBAT for piece in found) < 2
    ):
        yield text
        return
    gaps = [gap_after(piece) for piece in found]
    starts = _starts(found, gaps)
    for start, end in zip(starts, [*starts[1:], len(found)], strict=True):
        before = gaps[start - 1]
        yield before.unused
        entry = Entry(before.name)
        if before.guessed:
            entry.assumed.append(f"the name {quoted(before.name)}, from text that runs together")
        for i in range(start, end):
            if i == end - 1 and end < len(found):
                entry.put(found[i].field, gaps[i].value)
                _check_remark(entry, found[i], gaps[i].value, gaps[i].unused)
            else:
                value, rest = split_value(found[i].field, found[i].text)
                entry.put(found[i].field, value)
                _check_remark(entry, found[i], value, rest)
                if i == end - 1 or "\n" in rest:
                    yield rest if i == end - 1 else rest.partition("\n")[2]
        combat = COMBAT & entry.fields.keys()
        if combat & ESSENTIAL or len(combat) > 1 or len(starts) == 1:
            yield entry
        else:
            yield before.name


def _starts(found: list[Piece], gaps: list[Gap]) -> list[int]:
    """The index of each monster's first piece."""
    starts = [1]
    seen: dict[str, int] = {}
    for i, piece in enumerate(found[1:], start=1):
        sign = gaps[i - 1].sign
        earlier = seen.get(piece.field, 0)
        start = 0
        if i > starts[-1] and piece.field == "name":
            start = i if earlier >= starts[-1] or found[starts[-1]].field == "name" else 0
        elif i > starts[-1] and sign is Sign.MARKED and piece.field in COMBAT:
            start = i
        elif earlier >= starts[-1]:
            best = max(range(earlier + 1, i + 1), key=lambda k: (gaps[k - 1].sign, k))
            least = Sign.WORDS if piece.field in COMBAT else Sign.CAPITALS
            if gaps[best - 1].sign >= least and piece.field != "special":
                start = best
        elif sign is Sign.OWN_LINE and piece.field in ESSENTIAL and i > starts[-1]:
            start = i if any(seen.get(field, 0) >= starts[-1] for field in ESSENTIAL) else 0
        if start:
            starts.append(start)
        seen[piece.field] = i
    return starts


def _check_remark(entry: Entry, piece: Piece, value: str, rest: str) -> None:
    """A number straight after another is a second column, or a value that we have cut short."""
    remark = rest.partition("\n")[0]
    if piece.field in NUMERIC & COMBAT and re.match(r"[ |,]*[-+/.]? ?\d|-?[a-z]+\d|-[A-Z]", remark):
        if not re.match(r"[ ,]+\d+ [^\W\d]", remark) or piece.field != "movement":
            raise entry.refusal(
                f"{quoted(value + remark.rstrip(' ;,|'))} is more than one value for "
                f"{piece.field}. Give each monster a block of its own, with one value."
            )
