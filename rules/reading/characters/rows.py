"""Characters in rows under a header: CSV, TSV, semicolons or a Markdown table."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.errors import RuleError
from rules.reading.characters.draft import Draft, Written
from rules.reading.characters.entries import read_entry
from rules.reading.characters.labels import label_of
from rules.text.wording import quoted

_DATE = re.compile(
    r"\d+[-. ]+[a-z]{3}\b|[a-z]{3}-\d|\d{4}-\d\d-\d\d|\d+[/.]\d+[/.]\d{2,4}", re.IGNORECASE
)
_EMPTY = ("", "-", "–", "—", "n/a", "na", "null")


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: list[str]
    labels: list[str | None]


def find_header(lines: list[str]) -> Header | None:
    """The first line whose cells are titles, two of them ours. "shield" may be gear."""
    for number, line in enumerate(lines, 1):
        delimiter = max("\t|;,", key=line.count)
        titles = [_tidied(cell) for cell in line.replace('"', "").split(delimiter)]
        if sum(bool(label_of(title)) for title in titles) < 2:
            continue
        titles = next(rows(lines[number - 1 : number], delimiter, number - 1))[1]
        labels = [label_of(title) for title in titles]
        if len({*labels} - {None, "shield", "hireling"}) >= 2:
            return Header(number, delimiter, titles, labels)
    return None


def rows(lines: list[str], delimiter: str, after: int) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its first line, since a quoted cell may run over several."""
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = after + 1
    try:
        for cells in reader:
            yield number, [_tidied(cell) for cell in cells]
            number = after + reader.line_num + 1
    except csv.Error:
        raise RuleError(
            f"Line {number}: Its quotation marks do not pair up. Close or remove them."
        ) from None


def is_empty(header: Header, cells: list[str]) -> bool:
    """A blank row, a rule, or the header again."""
    return cells == header.titles or not re.search(r"\w", "".join(cells))


def is_remark(cells: list[str]) -> bool:
    """A total, or a title or note in one cell."""
    first, *others = filter(None, cells)
    return not others or bool(re.fullmatch(r"(?i)((sub|grand )?totals?|averages?):?", first))


def read_row(header: Header, line: int, cells: list[str]) -> Written:
    if any(cells[len(header.labels) :]):
        raise RuleError(
            "It has more cells than the header. "
            f'Put quotation marks around any cell that contains "{header.delimiter}".'
        )
    draft, name = Draft(), ""
    for title, label, cell in zip(header.titles, header.labels, cells, strict=False):
        if label == "name":
            name = name or cell
        elif cell.lower() in _EMPTY:
            continue
        elif label in (None, "other"):
            draft.unused += [title] if title else []
        elif label in ("hp", "max hp", "ac", "saves") and _DATE.match(cell):
            raise RuleError(
                f"The spreadsheet has turned its {label} into the date {quoted(cell)}. "
                "Format the column as text and type it again."
            )
        else:
            read_entry(draft, str(label), re.sub(r"^(-?\d+)[.,]0+$", r"\1", cell))
    return draft.written(line, name)


def _tidied(cell: str) -> str:
    """Line breaks in a cell part a list. A spreadsheet marks a number as text with ' or ="…"."""
    cell = ", ".join(filter(None, (" ".join(line.split()) for line in cell.split("\n"))))
    return re.sub(r"""^'(?=[\d=+@-])|^="(.*)"$|^\*\*(.*)\*\*$""", r"\1\2", cell)
