"""Running text divided into stat blocks, each with its name and its description."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.reading.statblock.entry import Entry
from rules.reading.statblock.headings import LABELED_LINE, LETTER, Heading, is_title
from rules.reading.statblock.labels import COMBAT, ESSENTIAL
from rules.reading.statblock.markup import plain
from rules.reading.statblock.runs import SENTENCE, Run, heading_between, is_whole, runs
from rules.text.wording import quoted

_END_OF_BLOCK = re.compile(r"\n|^[^(\n]{0,200}?\)|\. (?=[A-Z#])|^\.? (?=[A-Z#][a-z#]* )")
_NEXT_SECTION = re.compile(r"^#|\n\n(?=[A-Z\d][^a-z\n]{3,60}\n)", re.M)


@dataclass
class _Block:
    run: Run
    heading: Heading | None
    variants: list[str] = field(default_factory=list)
    """The names of runs in its description that have the numbers of a monster."""


def blocks(text: str) -> Iterator[Entry | str]:
    """Each stat block as an entry, and the text that is no part of one."""
    text = plain(text)
    found = _blocks(text)
    starts = [block.heading.start if block.heading else block.run.start for block in found]
    yield text[: starts[0]] if found else text
    for block, (start, end) in zip(found, pairwise([*starts, len(text)]), strict=True):
        entry, after = _entry(text, block, start, end)
        if start == starts[0]:
            entry.description = _shared_with_its_kind(text[:start], entry) + entry.description
        yield entry
        yield after


def _blocks(text: str) -> list[_Block]:
    """The runs that are monsters, even faulty ones. The rest are words of a description."""
    candidates = [run for run in runs(text) if run.kinds & ESSENTIAL or len(run.kinds & COMBAT) > 1]
    in_a_manual = any(_is_tall(text, run) for run in candidates)
    found: list[_Block] = []
    variants: list[str] = []
    described = False
    for before, run in zip([None, *candidates], candidates, strict=False):
        heading = heading_between(text, before.fields[-1] if before else None, run.start)
        lead = text[before.end if before else 0 : heading.start if heading else run.start]
        described = (described or bool(SENTENCE.search(lead))) and not lead.endswith("\n\n")
        is_mention = (
            len(run.kinds & COMBAT) == 1 and not is_whole(run.kinds) and LETTER.search(lead)
        )
        if is_mention or _is_description(text, run, heading, described, in_a_manual):
            if is_whole(run.kinds) and (not heading or heading.marked or not heading.in_sentence):
                variants.append(heading.name if heading else text[run.start : run.end])
            continue
        if before and not (found and found[-1].run is before):
            heading = heading_between(text, found[-1].run.fields[-1] if found else None, run.start)
        found.append(_Block(run, heading))
        if variants:
            found[max(0, len(found) - 2)].variants += variants
        variants, described = [], False
    if found:
        found[-1].variants += variants
        return found
    # With nothing better, the first run is read, so that the GM learns what it lacks.
    return [_Block(run, heading_between(text, None, run.start)) for run in candidates[:1]]


def _is_tall(text: str, run: Run) -> bool:
    """Laid out as a manual's entries are, with its fields on lines of their own."""
    firsts = [f for f in run.fields if f.kind in COMBAT and text[f.start - 1 : f.start] in "\n"]
    return len(firsts) > 2 and is_whole(run.kinds)


def _is_description(
    text: str, run: Run, heading: Heading | None, described: bool, in_a_manual: bool
) -> bool:
    if _is_tall(text, run):
        return False
    numbers = len(run.kinds & COMBAT)
    if not is_whole(run.kinds):
        if described or in_a_manual or heading is None or heading.in_sentence:
            return numbers < 3 or (described and in_a_manual)
        return numbers == 1 and "\n" in text[heading.start : run.start]
    if heading and heading.in_sentence and heading.guessed:
        return numbers < 4
    # A manual describes chiefs and other forms in passing, with some of their numbers.
    in_passing = (heading and heading.in_sentence) or "movement" not in run.kinds
    return in_a_manual and described and bool(in_passing)


def _entry(text: str, block: _Block, start: int, end: int) -> tuple[Entry, str]:
    """The entry for the text from a name up to the next one, and what follows its fields."""
    heading, fields = block.heading, list(block.run.fields)
    entry = Entry(heading.name if heading else "")
    if heading and heading.guessed:
        entry.notes.doubts.append(f"took the name {quoted(heading.name)} from running text")
    for name in block.variants:
        entry.notes.doubts.append(f"took {quoted(name)} for a note, not a monster")
    last = fields[-1]
    if last.end > end:
        fields[-1] = last = replace(last, value=last.value[: end - last.end], end=end)
    for each, following in pairwise(fields):
        remark, line_end, lines = text[each.end : following.start].partition("\n")
        if SENTENCE.search(lines):
            entry.description, lines = f"{entry.description}\n{lines}", ""
        entry.put(each.kind, each.value, remark + line_end + lines)
    rest = text[last.end : end]
    stop = _END_OF_BLOCK.search(rest)
    remark, after = (rest[: stop.end()], rest[stop.end() :]) if stop else (rest, "")
    entry.put(last.kind, last.value, remark)
    entry.last_words = (last.value if last.in_words else ")") + remark
    # What follows a block in the middle of a sentence describes a room, not the monster.
    if not (heading and heading.in_sentence):
        under_name = text[start : block.run.start].partition("\n")[2]
        entry.description += f"\n{under_name}\n{_NEXT_SECTION.split(after, maxsplit=1)[0]}"
    entry.source = text[start : last.end] + remark
    return entry, after


def _shared_with_its_kind(above: str, entry: Entry) -> str:
    """What a manual says of all bears, under a title of its own above "Cave Bear"."""
    lines = above.split("\n")
    titles = [line for line in lines if is_title(line)]
    words = set(re.findall(r"\w{3,}", entry.heading.lower()))
    is_its_kind = titles and words & set(re.findall(r"\w{3,}", " ".join(titles).lower()))
    has_notes = any(LABELED_LINE.match(line) and LETTER.search(line) for line in lines)
    return f"{above}\n" if is_its_kind and has_notes else ""
