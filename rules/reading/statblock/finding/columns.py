"""Tables that have only spaces between their cells, as they come out of a PDF."""

import re
from collections.abc import Iterable, Iterator

from rules.reading.statblock.labels import ANY_LABEL, ESSENTIAL, field_called

_TITLE = re.compile(rf"(?<!\S)(?:{ANY_LABEL})\.?\*?(?!\S)", re.I)
_WIDE_GAP = re.compile(r" {2,}")
_NAME = re.compile(r"\D+(?= [-\d½])")
# A space is inside a cell before a bracket, beside a sign, or between a number and its word.
_CELL = re.compile(r"(?:Type )?\S+(?: [(\[][^)\]]{1,30}[)\]]| [-+/] \S+| [a-z]{2,}\S*)*")
_LONGEST_LINE = 200
UNEVEN = "?"
"""Put after a row whose cells cannot be matched with the header's."""


def with_tabs(lines: Iterable[str]) -> Iterator[str]:
    """The same lines, with tabs between the cells of any such table."""
    width = 0
    for line in lines:
        is_spaced = len(line) < _LONGEST_LINE and not re.search(r"[\t|;:]", line)
        if is_spaced and (cells := _titles(line.strip())):
            width = len(cells)
        elif not (is_spaced and width and (cells := _cells(line.strip(), width))):
            width = 0 if line.strip() else width
            yield line
            continue
        yield "\t".join(cells)


def _titles(line: str) -> list[str]:
    """The cells of a header: a title for the names, and then nothing but labels."""
    if re.search(r"[1-9,]", line) or not re.search(r"(?i)\b(?:HD|Hit Dice)\b", line):
        return []
    cells = _WIDE_GAP.split(line)
    if len(cells) < 3:
        labels = [m for m in _TITLE.finditer(line) if m.start()]
        if not labels or _TITLE.sub("", line[labels[0].start() :]).strip():
            return []
        cells = [line[: labels[0].start()], *(label[0] for label in labels)]
    return cells if {field_called(cell.rstrip("*")) for cell in cells} >= ESSENTIAL else []


def _cells(line: str, width: int) -> list[str]:
    """Nothing for a line that is no row."""
    cells = _WIDE_GAP.split(line)
    if len(cells) == width:
        return cells
    if not (name := _NAME.match(line)) or field_called(name[0].rpartition(" ")[2]):
        return []
    cells = [name[0], *_CELL.findall(line, name.end())]
    if 2 * sum(bool(re.search(r"\d", cell)) for cell in cells) < max(width - 1, len(cells)):
        return []
    return cells if len(cells) == width else [*cells, *[""] * width, UNEVEN]
