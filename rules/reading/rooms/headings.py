"""Where each room begins and ends. A numbered line may also be a row of a table, or a count."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rules.reading.statblock.headings import is_title
from rules.reading.statblock.plurals import is_plural
from rules.text.names import plain_signs

STAT = re.compile(r"\b(?:HD|AC|Hit Dice|Armou?r Class)\b[\s*_:.|]{0,6}[-\d½]", re.I)

_NUMBERED = re.compile(
    r"(?P<hashes>#{1,6} ?)?(?P<bold>\*\*|__)?\*?"
    r"(?P<word>(?i:(?:room|area|location|chamber|cave|encounter)s?) #?|#)?[(\[]?"
    r"(?P<number>(?P<level>[A-Z]-?|\d{1,2}[.-](?=\d))?(?P<count>\d{1,3})[a-zA-Z]?"
    r"(?: (?:&|and) \d{1,3})?)"
    r"(?:\*\*|__)?(?:(?P<stop>[.):\]][.:]?| ?-)(?:\*\*|__)?(?: |$|(?=[A-Z]))| |$)(?P<rest>.*)"
)
_END_OF_TITLE = re.compile(r"\*\*|__|(?<!\bSt)[.:!](?: |$|(?=\*\*))| -+ |--| \(| #+$")
_LEADS_TO_A_LIST = re.compile(r"(?<![a-z])d(\d{1,3})\b|\b(?:roll|table|wandering|rumou?rs)\b", re.I)
_SECTION = re.compile(
    r"(?:appendix|bestiary|new (?:monsters|magic)|monster (?:roster|statistics|stats)|aftermath"
    r"|(?:dungeon )?level (?:\d+|one|two|three|four)|conclusion)\b[^.;,]{0,50}",
    re.I,
)
_WANDERING = re.compile(r"wandering monsters?|random encounters?", re.I)
# A narrow column may begin a line with the number that ends a sentence.
_WRAPPED = re.compile(r"(?:.{24} [a-z]+|\b(?:room|area|[A-Z]{2})|,)$")
# Discord folds the lines of a paste into one.
_FOLD = re.compile(r"(?<![#*\s]) +(?=(?:#{1,6} |\*\*)?(?:Room |Area )?(\d{1,3})[.):] [A-Z])")
_LONGEST_TITLE = 60


@dataclass
class Section:
    """A room, or with no number the text between rooms."""

    line: int
    """Of its heading, counted from 1."""
    number: str = ""
    title: str = ""
    lines: list[str] = field(default_factory=list)
    """A room's first is whatever follows the title on the heading's line."""


@dataclass(frozen=True)
class _Numbered:
    number: str
    count: int
    title: str
    rest: str
    depth: int
    """Of a Markdown heading, or 0."""
    is_bold: bool
    is_marked: bool
    """By a Markdown heading, or a word such as "Room"."""
    is_bare: bool
    """Nothing but a space follows the number, as in "4 Goblins"."""


def sections(text: str, is_monster: Callable[[str], bool]) -> list[Section]:
    lines = (text.strip() if "\n" in text.strip() else _unfolded(text.strip())).split("\n")
    skipped = text[: len(text) - len(text.lstrip())].count("\n")
    rooms = dict(_rooms([_tidied(line) for line in lines], is_monster))
    found, depth = [Section(skipped + 1)], 0
    for at, line in enumerate(lines):
        if room := rooms.get(at):
            found.append(Section(skipped + at + 1, room.number, room.title, [room.rest]))
            depth = room.depth
        elif found[-1].number and _ends_a_room(_tidied(line), depth):
            found.append(Section(skipped + at + 1, lines=[line]))
        else:
            found[-1].lines.append(line)
    return found


def unmarked(line: str) -> str:
    return " ".join(re.sub(r"[*_#]+|\\(?=\W)", "", line).split())


def _tidied(line: str) -> str:
    line = unicodedata.normalize("NFKC", plain_signs(line[:2000]) + line[2000:])
    return " ".join(re.sub(r"\\(?=[.)#*-])|[\u200b\ufeff]|\x1b\[[\d;]{0,12}m", "", line).split())


def _unfolded(text: str) -> str:
    """Only a number that follows the last room's can begin a line."""
    first = re.search(r"\b(\d{1,3})[.):] [A-Z]", text)
    last = int(first[1]) - 1 if first and first.start() > 12 else int(first[1]) if first else 0

    def unfold(gap: re.Match[str]) -> str:
        nonlocal last
        before = text[max(0, gap.start() - 8) : gap.start()]
        is_a_value = re.search(r"\b(?:[A-Z]{2}|Move|Morale|hp|[Rr]oom|[Aa]rea|to)$|,$", before)
        if is_a_value or not last < int(gap[1]) <= last + 3:
            return gap[0]
        last = int(gap[1])
        return "\n"

    return _FOLD.sub(unfold, text)


def _numbered(line: str) -> _Numbered | None:
    found = _NUMBERED.fullmatch(line)
    # With nothing else to mark it, "2-8 orcs" is a range and "1.5 tons" is a weight.
    if not found or (line[0].isdigit() and found["level"] and not found["rest"][:1].isupper()):
        return None
    rest, title = found["rest"].lstrip(" -"), ""
    words = rest.lstrip("*_")
    end = _END_OF_TITLE.search(words)
    lead = unmarked(words[: end.start()] if end else words)
    emphasized = found["hashes"] or words != rest or (found["bold"] and "**" in words)
    is_a_count = re.match(r"\d", lead) or STAT.search(lead)
    if len(lead) <= _LONGEST_TITLE and not is_a_count and (emphasized or _reads_as_a_title(lead)):
        title, rest = lead, re.sub(r"^(?:[\s.:!#-]|\*\*(?![^\W_])|__)+", "", words[len(lead) :])
    depth = (found["hashes"] or "").count("#") if line[:2] != f"#{found['number'][0]}" else 0
    marked = bool(found["hashes"] or found["word"])
    bold = bool(found["bold"]) or words != found["rest"].lstrip(" -")
    bare = not (found["stop"] or found["word"] or found["number"][0].isalpha())
    return _Numbered(found["number"], int(found["count"]), title, rest, depth, bold, marked, bare)


def _reads_as_a_title(words: str) -> bool:
    """ "Guard Room" and "Old guard room" do, and "The door is locked" does not."""
    is_sentence = re.search(r"\b(?:is|are|has|have|here|there)\b", words, re.I)
    is_brief = words[:1].isupper() and len(words.split()) <= 4
    return not is_sentence and (is_brief or is_title(words))


def _rooms(lines: list[str], is_monster: Callable[[str], bool]) -> Iterator[tuple[int, _Numbered]]:
    numbered = {at: found for at, line in enumerate(lines) if (found := _numbered(line))}
    filled = [at for at, line in enumerate(lines) if line]
    above = dict(zip(filled[1:], filled, strict=False))
    below = {upper: lower for lower, upper in above.items()}
    any_marked = any(each.is_marked and not each.is_bare for each in numbered.values())
    room: _Numbered | None = None
    rows, began = _List(), 0
    ends = [at for at in filled if at not in numbered and _ends_a_room(lines[at], 2)]
    for at, each in numbered.items():
        lead = lines[above[at]] if at in above else ""
        if each.is_bare and _is_a_count(each, lines[below[at]] if at in below else "", is_monster):
            continue
        if not each.is_marked:
            anew = room is None or bisect(ends, began) < bisect(ends, at)
            if rows.takes(each, lead, anew, is_next_room=_follows(each, room) and bool(each.title)):
                continue
            in_doubt = any_marked or (above.get(at) == at - 1 and bool(_WRAPPED.search(lead)))
            if not _fits(each, room, anew, in_doubt):
                continue
        room, rows, began = each, _List(), at
        yield at, each


def _follows(each: _Numbered, room: _Numbered | None) -> bool:
    return room is not None and 0 <= each.count - room.count <= 1 and each.number != room.number


def _fits(each: _Numbered, room: _Numbered | None, anew: bool, in_doubt: bool) -> bool:
    """Whether a line that only its number marks out is the room after this one."""
    if in_doubt or each.is_bare:
        is_first = each.count == 1 and anew and not (in_doubt and room is None)
        return bool(each.title) and (is_first or _follows(each, room))
    if room is None or anew or _follows(each, room):
        return True
    return each.is_bold == room.is_bold and (each.count > room.count or bool(each.title))


def _is_a_count(each: _Numbered, below: str, is_monster: Callable[[str], bool]) -> bool:
    if not each.title or (each.rest and not each.is_marked and not each.is_bold):
        return True
    heads_a_block = STAT.match(unmarked(each.rest or below).lstrip("(-| "))
    is_counted = each.count == 1 or is_plural(each.title)
    return bool(heads_a_block) or (is_counted and is_monster(each.title))


@dataclass
class _List:
    """A numbered list that is being passed over, such as a table of wandering monsters."""

    last: _Numbered | None = None
    size: int | None = None

    def takes(self, each: _Numbered, lead: str, anew: bool, is_next_room: bool) -> bool:
        last = self.last
        if last and each.is_bold == last.is_bold and last.count < each.count <= (self.size or 100):
            goes_on = each.count == last.count + 1 or self.size is not None
            if goes_on and not (is_next_room and not last.title):
                self.last = each
                return True
        self.last = None
        announced = _LEADS_TO_A_LIST.search(lead[-120:])
        if each.number[0] == "1" and each.count == 1 and (announced or not anew):
            die = re.search(r"(?<![a-z])d(\d{1,3})\b", lead)
            self.last, self.size = each, int(die[1]) if die else None
        return self.last is not None


def _ends_a_room(line: str, depth: int) -> bool:
    """A heading as great as the room's own, or the title of another part of the module."""
    hashes, words = len(line) - len(line.lstrip("#")), unmarked(line).rstrip(":")
    if hashes and line[hashes : hashes + 1] == " " and hashes <= (depth or 2):
        return True
    is_section = _SECTION.fullmatch(words) or (_WANDERING.match(words) and len(words) < 40)
    return bool(is_section) and words[0].isupper() and not (depth and hashes > depth)


def in_title_case(title: str) -> str:
    if not title.isupper():
        return title
    small = {"of", "the", "and", "in", "to", "a"}
    first, *rest = title.lower().split()
    return " ".join([first.capitalize(), *(w if w in small else w.capitalize() for w in rest)])
