"""Text beside the stat blocks, which may be a title but must not be a monster that is lost."""

import re
from collections.abc import Callable

from rules.errors import RuleError
from rules.limits import NAME
from rules.reading.statblock.counts import split_count
from rules.reading.statblock.entry import Entry
from rules.reading.statblock.headings import is_title
from rules.reading.statblock.plurals import is_plural, singular
from rules.text.names import key
from rules.text.wording import quoted

_BETWEEN = re.compile(r"[,;]|\b(?:and|with|plus|led by)\b")
_NO_CREATURE = re.compile(
    r"\b(?:points?|hp|[gscep]p|coins|pieces|gems|feet|rounds|turns|days|hours|times|levels)\b", re.I
)
_MOST_NOTES = 3


def check_leftovers(
    entries: list[Entry], unused: list[tuple[str, int]], is_known: Callable[[str], bool]
) -> None:
    """Refuse a monster that is only named, and tell the GM of a line that might be one."""
    names = [split_count(entry.heading[: 2 * NAME])[1] for entry in entries]
    # "Goblins" over "Goblin Chief" is a title.
    titles = {key(singular(word)) for name in set(names) for word in [name, *name.split()]}
    for line, before in unused:
        if line.startswith("#") or len(line) > 200 or not re.search(r"[^\W\d_]", line):
            continue
        if key(singular(line.rstrip(":"))) in titles:
            continue
        _check_line(line, is_known)
        if before and is_title(line) and len(entries[before - 1].assumed) < _MOST_NOTES:
            entries[before - 1].assumed.append(f"{quoted(line)} is a title, not a monster")
    for entry in entries:
        _check_heading(entry.heading[: 2 * NAME], is_known)
        for phrase in _BETWEEN.split(entry.tail):
            if is_known(split_count(phrase.strip(" ."))[1]):
                raise _mixed(phrase)


def _check_line(line: str, is_known: Callable[[str], bool]) -> None:
    phrases = [phrase.strip(" .|") for phrase in _BETWEEN.split(line) if phrase.strip(" .|")]
    # A list of names has no other words; a sentence may mention a wolf and mean none.
    counted = [split_count(phrase.lstrip(") ")) for phrase in phrases]
    for phrase, (count, name) in zip(phrases, counted, strict=True):
        if is_known(name) and (count or not line.endswith(".") or len(phrases) == 1):
            raise _mixed(phrase)
        many = count and count.isdigit() and is_plural(name) and len(name.split()) < 4
        if many and len(phrases) == 1 and not _NO_CREATURE.search(name):
            raise _mixed(phrase)


def _check_heading(heading: str, is_known: Callable[[str], bool]) -> None:
    """ "6 goblins Ogre: HD 4" is two lines that Discord has folded into one."""
    count, name = split_count(heading)
    for gap in re.finditer(r",? (?:and )?", name):
        lead, rest = name[: gap.start()], name[gap.end() :]
        if not is_known(lead) or re.match(r"(?:of|with|in|on|from|the)\b|\(|giant$", rest, re.I):
            continue
        listed = gap[0] != " " and (is_known(rest) or "and" in gap[0] or rest.count(",") > 0)
        if listed or (count and singular(lead) != lead) or (lead.islower() and rest[:1].isupper()):
            raise _mixed(f"{count or ''} {lead}")


def _mixed(phrase: str) -> RuleError:
    return RuleError(
        f"{quoted(phrase)} has no stat block, and the monsters beside it do. "
        "Add names and stat blocks separately, or take that text out."
    )
