"""Fields gathered into runs: those that stand close together and do not repeat each other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.reading.statblock.finding.labeled import Field, fields
from rules.reading.statblock.finding.names import Heading, heading_after, heading_in
from rules.reading.statblock.headings import LETTER, SENTENCE, is_title
from rules.reading.statblock.labels import COMBAT, ESSENTIAL, FREE_TEXT, NUMERIC, USED

_FIELD_WITH_A_NUMBER = re.compile(r"[A-Z][a-z]+: \d+['\"][\d'\"() |]*")
_MOST_FIELDS = 30


@dataclass(slots=True)
class Run:
    fields: list[Field] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)

    @property
    def start(self) -> int:
        return self.fields[0].start

    @property
    def end(self) -> int:
        return self.fields[-1].end


def is_whole(kinds: set[str]) -> bool:
    """Whether these fields could make a monster. Hit points serve for one that has a class."""
    return bool(
        kinds & {"AC", "ascending AC"} and kinds & {"Hit Dice", "hit points", "level", "class"}
    )


def runs(text: str) -> Iterator[Run]:
    found = fields(text)
    apart = [False, *(_are_apart(text, before, after) for before, after in pairwise(found))]
    run = Run()
    for i, each in enumerate(found):
        repeats = each.kind in run.kinds and each.kind not in FREE_TEXT
        if (apart[i] or repeats) and not _joins(text, run, each, _close_behind(found, apart, i)):
            yield run
            run = Run()
        run.fields.append(each)
        run.kinds.add(each.kind)
    if run.fields:
        yield run


def heading_between(text: str, before: Run | None, start: int) -> Heading | None:
    """The name of whatever begins at `start`, given the run before it."""
    if before is None or LETTER.search(text, before.end, start):
        return heading_in(text, before.end if before else 0, start)
    return None if text[before.end : start].strip(" ") else heading_after(before.fields[-1])


def _are_apart(text: str, before: Field, after: Field) -> bool:
    """Whether more stands between two fields than a remark on the first, or unknown fields."""
    gap = text[before.end : after.start]
    remark, *lines = gap.split("\n")
    if not LETTER.search(gap):
        # A name may end the value before, as in "Special: poison Giant Rat: HD 1".
        return bool(re.search(r"(?:[:(]|\w -) ?$", before.value[-4:]))
    if not lines:
        return not remark.rstrip().endswith((";", ",", "|"))
    # In two columns, an unknown field may share a line with the next one.
    has_a_lead = LETTER.search(lines[-1]) and not _FIELD_WITH_A_NUMBER.fullmatch(lines[-1])
    return bool(has_a_lead or SENTENCE.search(gap)) or any(map(is_title, lines))


def _close_behind(found: list[Field], apart: list[bool], first: int) -> set[str]:
    """The kinds of field that a run would have if it began here."""
    kinds = {found[first].kind}
    for i in range(first + 1, min(len(found), first + _MOST_FIELDS)):
        if apart[i] or found[i].kind in kinds - FREE_TEXT:
            break
        kinds.add(found[i].kind)
    return kinds


def _joins(text: str, run: Run, first: Field, coming: set[str]) -> bool:
    """Whether fields that stand apart from a run, or repeat one of its own, still belong to it."""
    gap = text[run.end : first.start]
    repeated = (coming & run.kinds) - FREE_TEXT
    # The end of a value is taken for a name only if there must be another monster.
    may_be_named = LETTER.search(gap) or repeated & ESSENTIAL
    heading = heading_between(text, run, first.start) if may_be_named else None
    has_numbers = coming & ESSENTIAL or len(coming & COMBAT) > 1
    if "name" in repeated or (heading and (is_whole(coming) or (heading.marked and has_numbers))):
        return False
    is_brief = len(gap) < 200 and not SENTENCE.search(gap)
    if repeated:
        return is_brief and not heading
    if is_brief and ("\n" not in gap or coming & USED):
        return not (heading and heading.guessed)
    # A paragraph may interrupt a block that has a field to a line.
    return first.kind in COMBAT | NUMERIC and first.has_colon and gap.endswith("\n")
