"""A whole paste or file, read into bands or refused."""

import re
from collections.abc import Callable, Iterator

from rules.errors import RuleError
from rules.limits import FILE_BYTES
from rules.monster import Band
from rules.names import key, quoted
from rules.statblock.blocks import blocks
from rules.statblock.counts import split_count
from rules.statblock.entry import Entry
from rules.statblock.plurals import is_plural, singular
from rules.statblock.tables import sections
from rules.text import plain_line_ends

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
    unused: list[str] = []
    for part in _parts(plain_line_ends(text).replace("\0", "")):
        if isinstance(part, str):
            unused += filter(None, map(str.strip, part.split("\n")))
            continue
        # A table with no column of names stands under its monster's name.
        if not part.heading and unused and part.is_row:
            part.heading = next((u for u in unused[-3:] if u.startswith("#")), unused[-1])
            unused.clear()
            part.heading = part.heading.strip("#: ")
        entries.append(part)
    bands = [entry.band() for entry in entries]
    if bands:
        _check_nobody_is_dropped(unused, entries, bands, is_known)
    return bands


def _parts(text: str) -> Iterator[Entry | str]:
    for section in sections(text):
        if isinstance(section, Entry):
            yield section
        elif section.strip():
            yield from blocks(section)


def _check_nobody_is_dropped(
    unused: list[str], entries: list[Entry], bands: list[Band], is_known: Callable[[str], bool]
) -> None:
    names = [band.monster.name for band in bands]
    titles = {key(singular(word)) for name in names for word in [name, *name.split()]}
    for line in unused:
        if line.startswith("#"):
            continue
        for phrase in re.split(r"[,;]|\band\b", line) if len(line) < 200 else ():
            count, name = split_count(phrase.strip(" .()|"))
            if key(singular(name)) in titles and not count:
                continue
            numbered = count and count[0].isdigit() and is_plural(name) and len(name.split()) < 4
            if is_known(name) or (numbered and phrase.strip() == line.strip(" ,;")):
                raise _mixed(phrase)
    for entry in entries:
        count, name = split_count(entry.heading)
        # "6 goblins Ogre: HD 4" is two lines that Discord has folded into one.
        first = re.match(r"(.+?),? (?=[A-Z])|(.+?)(?:,| and) ", name)
        if first and is_known(lead := first[1] or first[2]):
            if (count and is_plural(lead) and not is_plural(name)) or (
                lead.islower() and not name.lower().endswith("giant")
            ):
                raise _mixed(f"{count or ''} {lead}")


def _mixed(phrase: str) -> RuleError:
    return RuleError(
        f"{quoted(phrase)} has no stat block, and the monsters beside it do. "
        "Add names and stat blocks separately, or take that text out."
    )
