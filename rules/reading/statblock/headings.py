"""The name of a monster, in the text that comes before its first field."""

import re
from dataclasses import dataclass, replace

from rules.reading.statblock.amounts import DICE, RANGE
from rules.reading.statblock.counts import COUNT
from rules.reading.statblock.labels import UNKNOWN_LABEL
from rules.reading.statblock.plurals import is_plural
from rules.reading.statblock.scan import Field

LETTER = re.compile(r"[^\W\d_]")
LABELED_LINE = re.compile(rf"\W{{0,3}}?{UNKNOWN_LABEL}[ |]*[^\s|]")
_FARTHEST = 4000
"""The longest description that may stand between a name and its block."""
_PUNCTUATION = " \n:;,.|(-=#["
_GENERIC = re.compile(
    r"(?:combat|stat(?:istic)?s?|stat block|description|attribute|field|value|[ |#:])*", re.I
)
_MARK = re.compile(r"(?:[:(]|\w -)\s?$")
_UNKNOWN_FIELDS = re.compile(rf"(?<=[:(]) ?(?:{UNKNOWN_LABEL}[^:;|]{{1,60}}[;,|] ?){{1,8}}$")
_SENTENCE_END = re.compile(
    r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\b[LS]t)(?<!\bSgt)(?<![A-Z]{3}(?=\. [A-Z][a-z]+$))"
    r"[.!?:;|] (?![^()]{0,60}\)$)|[|]|#+ "
)
_COUNT_IN_SENTENCE = re.compile(rf"(?:\b(?!of |level )[a-z]+|,) (?=({COUNT})(?: ?x)? [^\W\d])")
_LINKING_WORD = re.compile(
    r",? (?:who |which |that )?(?:has|have|having|had|is|are|of|with|as|at|to|an?|and|its|their)$"
)
_WORD = r"[A-ZÀ-Þ](?:[^\W\d]|['-])*+,?"
_CAPITALIZED = re.compile(rf" {_WORD}(?: (?:{_WORD}|of|the|\([^()]+\)|x\d+)){{0,8}}$")
_NAME_THEN_SENTENCE = re.compile(r"\W*+((?:[A-Z][\w'-]*+,? ){1,5})[A-Z][a-z]*,? [a-z]")
_LAST_AMOUNT = re.compile(
    rf".*(?:[a-z\d ][)\]](?<!\(\d\))(?<!\(\d\d\))|\(\d+\)(?= \w)|{DICE}|{RANGE})"
)


@dataclass(frozen=True, slots=True)
class Heading:
    name: str
    """With its count, if it has one."""
    start: int
    """Where it begins in the text."""
    marked: bool = False
    """A colon, a bracket or a Markdown heading shows that a block follows."""
    in_sentence: bool = False
    """Other words lead up to it, as in a module's room."""
    guessed: bool = False


def heading_in(text: str, start: int, end: int) -> Heading | None:
    """The name of the block that begins at `end`, looked for no further back than `start`."""
    start = max(start, end - _FARTHEST)
    lines = text[start:end].split("\n")
    own_line = end - len(lines[-1])
    # Text on the last line of the block before is a remark, or a name only if nothing else is.
    first_line = start + len(lines[0]) + 1 if start and text[start - 1] != "\n" else start
    title = _title(text, first_line, own_line)
    beside = _on_the_same_line(lines[-1], own_line, under_a_title=title is not None)
    if beside and beside.guessed and title and is_title(title.name):
        return replace(beside, name=title.name, start=title.start)
    if beside:
        return beside
    if len(lines) == 2 and not lines[1] and _is_short(lines[0].lstrip(_PUNCTUATION + ")")):
        title = title or _on_the_same_line(lines[0], start, under_a_title=False)
    return title or _before_a_sentence(text, start, end) or _labeled(lines, start)


def heading_after(field: Field) -> Heading | None:
    """A name that Discord has folded onto a value in words: "Special: poison 3 Giant Rats"."""
    value = _UNKNOWN_FIELDS.sub("", field.value[-300:])
    at = field.end - len(field.value[-300:])
    marked = bool(_MARK.search(value))
    if not field.in_words or (not marked and re.search(r"[;,\n] ?$", value)):
        return None
    line = value.rstrip(_PUNCTUATION)
    if value.rstrip().endswith(".") and (found := _before_a_sentence(value, 0, len(value))):
        return Heading(found.name, at + found.start, guessed=True)
    ends = [end.end() for end in _SENTENCE_END.finditer(line)]
    if field.kind in ("attacks", "damage") and (amount := _LAST_AMOUNT.match(line)):
        ends.append(amount.end())
    first_word = len(line) - len(line.lstrip()) + 1
    cut = max(ends, default=0)
    capitals = _CAPITALIZED.search(line, cut - 1 if cut else first_word)
    if cut and (not capitals or capitals.start() <= cut):
        return _last_phrase(line[cut:], at + cut, marked)
    found_name = capitals or re.compile(r" (?:\d+ [a-z ]+s|[a-z'-]+)$").search(line, first_word)
    if not found_name:
        return None
    cut = found_name.start()
    if (count := re.search(r"(?<=\S) \d+(?:d\d+)?x?$", line[:cut])) and is_plural(line[cut:]):
        cut = count.start()
    certain = re.fullmatch(r"none|nil|[A-Z]?\d*", line[:cut].strip(" ."), re.I)
    return Heading(line[cut:].strip(), at + cut, marked, guessed=not certain)


def is_title(line: str) -> bool:
    """Capitalized, as a name is and a line of prose is not."""
    if not _is_short(line.removesuffix(".")):
        return False
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)", "", line))
    if not words or (words[0].islower() and not line[0].isdigit()):
        return False
    return sum(w.islower() and len(w) > 3 for w in words) <= (0 if line.endswith(".") else 1)


def _is_short(line: str) -> bool:
    words = line.strip("#|: ")
    if len(words) > 80 or not LETTER.search(words):
        return False
    return not re.search(r"[:;|]|[,.]$", re.sub(r"\([^()]*\)", "", words))


def _on_the_same_line(line: str, at: int, under_a_title: bool) -> Heading | None:
    at += max(0, len(line) - 600)
    line = _UNKNOWN_FIELDS.sub("", line[-600:])
    if line.rstrip().endswith(".") and not is_title(_SENTENCE_END.split(line.rstrip())[-1]):
        return None
    if labeled := re.fullmatch(r"([^:;|]{1,60}): [^\d:;|][^:;|]*[;,|] ?|([A-Z ]+):? \d.*; ", line):
        # Either "Ogre: big and mean; HD 4", or an unknown label under the name.
        is_label = under_a_title and (labeled[1] or labeled[2]).isupper()
        if is_label or labeled[1]:
            return None if is_label else Heading(labeled[1], at, marked=True)
    return _last_phrase(line, at, bool(_MARK.search(line)))


def _last_phrase(line: str, at: int, marked: bool) -> Heading | None:
    """The name that ends a line: "4 orcs" in "Inside are 4 orcs"."""
    line = line.rstrip(_PUNCTUATION)
    linked = _LINKING_WORD.search(line[-30:])
    line = line.removesuffix(linked[0]) if linked else line
    # The colon in "Goblins: 6" is inside the heading.
    words = re.sub(r": x?\d{1,3}$", "", line)
    near = max(0, len(line) - 200)
    start = sentence = max((end.end() for end in _SENTENCE_END.finditer(words, near)), default=near)
    for count in _COUNT_IN_SENTENCE.finditer(line, start):
        if count[1] in ("a", "an", "one", "1") or is_plural(line[count.end() :]):
            start = count.end()
    name = line[start:].lstrip(" :;,.|-=#)]").removeprefix("and ")
    if not LETTER.search(name) or len(name.split()) > 10 or _GENERIC.fullmatch(name):
        return None
    in_sentence, guessed = bool(linked) or start > sentence, bool(linked)
    if len(name.partition("(")[0].split()) > 4 and not is_title(name):
        # "They dice here with their captain, Grulk".
        proper = _CAPITALIZED.search(name)
        name, in_sentence, guessed = proper[0].strip() if proper else name, True, not proper
    return Heading(name, at + len(line) - len(name), marked, in_sentence, guessed)


def _title(text: str, start: int, end: int) -> Heading | None:
    """The last line that looks most like a title. Descriptions and other fields are passed over."""
    best, best_rank, above = None, 0, ""
    for line in text[start:end].split("\n"):
        # A line that finishes a sentence of the one above may be short, but is no title.
        runs_on = len(above) > 30 and above[-1].islower() and not is_title(above)
        if line and not _GENERIC.fullmatch(line) and not (runs_on and line.endswith(".")):
            titled = is_title(line) or (line.startswith("#") and _is_short(line))
            is_doubtful = LABELED_LINE.match(line) or (line.endswith(".") and line.count(" ") > 2)
            rank = (2 if is_doubtful else 3) if titled else int(_is_short(line))
            if rank and rank >= best_rank:
                best_rank = rank
                marked, guessed = (
                    line[0] == "#" or line[-1] == ":",
                    not titled and line.count(" ") > 4,
                )
                best = Heading(line.strip(_PUNCTUATION), start, marked, guessed=guessed)
        start, above = start + len(line) + 1, line
    return best


def _before_a_sentence(text: str, start: int, end: int) -> Heading | None:
    """A name that has lost its line end: "Moss Troll Slow and patient." """
    start = max(start, end - 1000)
    sentences = [start, *(found.end() for found in _SENTENCE_END.finditer(text, start, end))]
    for at in reversed(sentences):
        if found := _NAME_THEN_SENTENCE.match(text, at, end):
            return Heading(found[1].strip(", "), found.start(1), guessed=True)
    return None


def _labeled(lines: list[str], at: int) -> Heading | None:
    """With no other name to be had, "Troll: green and mean" is one."""
    for line in lines:
        if found := re.match(r"([A-Z][\w' -]{1,40})[:.] \w", line):
            return Heading(found[1], at, guessed=True)
        at += len(line) + 1
    return None
