"""A whole paste or file, read into bands or refused."""

from collections.abc import Callable, Iterator

from rules.book.monster import Band
from rules.errors import RuleError
from rules.limits import FILE_BYTES
from rules.reading.statblock.blocks import blocks
from rules.reading.statblock.entry import Entry
from rules.reading.statblock.leftovers import check_leftovers
from rules.reading.statblock.tables import sections
from rules.text.files import plain_line_ends

EXAMPLE = "3 Ogres: HD 4+1; AC 5; Atk club (1d10); Move 9"


def read(text: str) -> list[Band]:
    """Every stat block in the text. If one cannot be read, all are refused."""
    if bands := read_any(text, lambda name: False):
        return bands
    raise RuleError(f'No stat block was found. Write one like "{EXAMPLE}".')


def read_any(text: str, is_known: Callable[[str], bool]) -> list[Band]:
    """The same, but empty if there are no blocks. Known names among blocks are not passed over."""
    if len(text) > FILE_BYTES:
        raise RuleError(
            f"That text is over the limit of {FILE_BYTES // 1_000_000} MB. Send fewer monsters."
        )
    entries: list[Entry] = []
    # Each line that is no part of a block, with the number of blocks before it.
    unused: list[tuple[str, int]] = []
    for part in _parts(plain_line_ends(text).replace("\0", "")):
        if isinstance(part, str):
            unused += [(line.strip(), len(entries)) for line in part.split("\n") if line.strip()]
            continue
        # A table with no column of names stands under its monster's name.
        above = [line for line, before in unused[-3:] if before == len(entries)]
        if part.is_nameless_row and above:
            name = next((line for line in reversed(above) if line.startswith("#")), above[-1])
            part.heading = name.strip("#: ")
            del unused[-len(above) :]
        entries.append(part)
    if entries:
        check_leftovers(entries, unused, is_known)
    return [entry.band() for entry in entries]


def _parts(text: str) -> Iterator[Entry | str]:
    for section in sections(text):
        if isinstance(section, Entry):
            yield section
        elif section.strip():
            yield from blocks(section)
