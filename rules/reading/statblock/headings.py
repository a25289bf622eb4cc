"""The name of a monster, in the text that comes before its first field."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum

from rules.reading.statblock.amounts import DICE, RANGE
from rules.reading.statblock.counts import COUNT
from rules.reading.statblock.extent import split_value
from rules.reading.statblock.labels import NUMERIC
from rules.reading.statblock.plurals import is_plural
from rules.reading.statblock.scan import Piece

_PUNCTUATION = " \n:;,.|(-=#["
_LETTER = re.compile(r"[^\W\d_]")
_GENERIC = re.compile(
    r"(?:combat|stat(?:istic)?s?|stat block|description|attribute|field|value|[ |#:])*", re.I
)
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\b[LS]t)(?<!\bSgt)[.!?:;|] |[|]|#+ ")
_COUNT_IN_SENTENCE = re.compile(rf"(?:\b(?!of |level )[a-z]+|,) (?=({COUNT})(?: ?x)? [^\W\d])")
_WORD = r"[A-ZÀ-Þ](?:[^\W\d]|['-])*,?"
_CAPITALIZED = re.compile(rf" {_WORD}(?: (?:{_WORD}|of|the|\(\d+\)|x\d+))*$")
_NAME_THEN_SENTENCE = re.compile(r"((?:[A-Z][\w'-]*,? ){1,5})[A-Z][a-z]*,? [a-z]")
_LAST_AMOUNT = re.compile(
    rf".*(?:[a-z\d ][)\]](?<!\(\d\))(?<!\(\d\d\))|\(\d+\)(?= \w)|{DICE}|{RANGE})"
)


class Sign(IntEnum):
    """How surely some text between two fields begins another monster."""

    NONE = 0
    WORDS = 1
    CAPITALS = 2
    OWN_LINE = 3
    MARKED = 4


@dataclass(frozen=True)
class Gap:
    """The text between two labels, as it divides if a new monster begins at the second."""

    value: str
    unused: str
    name: str
    sign: Sign
    guessed: bool = False


def gap_after(piece: Piece) -> Gap:
    value, rest = split_value(piece.field, piece.text) if piece.field else ("", "\n" + piece.text)
    marked = bool(re.search(r"(?:[:(]|\w -) ?$", piece.text[-4:].rstrip("\n")))
    if _LETTER.search(rest):
        same_line, newline, lines = rest.partition("\n")
        if newline and _LETTER.search(lines):
            return _on_later_lines(value, same_line, lines, marked)
        unused, name = _last_phrase(same_line)
        if name and not (same_line.rstrip().endswith(".") and not is_title(f"{name}.")):
            return Gap(value, unused, name, _sign(name, marked))
        return _before_description(value, "", same_line)
    if "\n" in rest or (piece.field in NUMERIC and re.search(r"\d", value)):
        return Gap(value, rest, "", Sign.NONE)
    gap = _run_on(piece.field, value, marked)
    if gap.name and value.rstrip().endswith(".") and not is_title(f"{gap.name}."):
        # The last sentence is a description, and the name is somewhere before it.
        described = _before_description("", "", value)
        if described.name:
            return replace(described, value=value[: value.rfind(described.name)], unused="")
    return gap


def _sign(name: str, marked: bool) -> Sign:
    if marked:
        return Sign.MARKED
    return Sign.CAPITALS if name[0].isupper() or name[0].isdigit() else Sign.WORDS


def _on_later_lines(value: str, remark: str, text: str, marked: bool) -> Gap:
    lines = text.split("\n")
    unused, name = _last_phrase(lines[-1])
    # A line such as "Small, cruel folk. AC 6" ends a description, and the name is further up.
    described = lines[-1].rstrip().endswith(".") and not is_title(lines[-1].rstrip())
    if name and not described and not _GENERIC.fullmatch(name):
        sign = Sign.OWN_LINE if _sign(name, marked) is Sign.CAPITALS else _sign(name, marked)
        return Gap(value, "\n".join([remark, *lines[:-1], unused]), name, sign)
    names = [i for i, line in enumerate(lines) if _is_short(line) and not _GENERIC.fullmatch(line)]
    titles = [i for i in names if lines[i].startswith("#") or is_title(lines[i])]
    if not names:
        return _before_description(value, remark, text)
    at = (titles or names)[-1]
    sign = Sign.MARKED if lines[at].startswith("#") else Sign.OWN_LINE if titles else Sign.WORDS
    name = lines[at].strip(_PUNCTUATION)
    return Gap(value, "\n".join([remark, *lines[:at]]), name, sign)


def _is_short(line: str) -> bool:
    words = line.strip("#|: ")
    return (
        len(words) <= 80 and bool(_LETTER.search(words)) and not re.search(r"[:;|]|,$|\.$", words)
    )


def is_title(line: str) -> bool:
    """Capitalized, as a name is and a line of prose is not."""
    if not _is_short(line.removesuffix(".")):
        return False
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)", "", line))
    if not words or (words[0].islower() and not line[0].isdigit()):
        return False
    return sum(w.islower() and len(w) > 3 for w in words) <= (0 if line.endswith(".") else 1)


def _last_phrase(line: str) -> tuple[str, str]:
    """What is left over, and the name that ends the line: "Inside are", "4 orcs"."""
    line = line.rstrip(_PUNCTUATION)
    # The colon in "Goblins: 6" is inside the heading.
    words = re.sub(r": x?\d{1,3}$", "", line)
    near = max(0, len(line) - 200)
    start = max((end.end() for end in _SENTENCE_END.finditer(words, near)), default=near)
    for count in _COUNT_IN_SENTENCE.finditer(line, start):
        if count[1] in ("a", "an", "one", "1") or is_plural(line[count.end() :]):
            start = count.end()
    name = line[start:].lstrip(" :;,.|-=#)]").removeprefix("and ")
    if not _LETTER.search(name) or len(name.split()) > 10:
        return line, ""
    return line[:start], name


def _before_description(value: str, remark: str, text: str) -> Gap:
    """A name that has lost its line end: "Moss Troll Slow and patient." """
    sentences = _SENTENCE_END.split(text[-1000:])
    for sentence in reversed(sentences):
        if found := _NAME_THEN_SENTENCE.match(sentence.lstrip(_PUNCTUATION)):
            return Gap(value, remark, found[1].strip(", "), Sign.WORDS, guessed=True)
    unused, name = _last_phrase(text.rpartition("\n")[2])
    if name and len(name.split()) <= 3:
        return Gap(value, f"{remark}\n{unused}", name, Sign.WORDS, guessed=True)
    return Gap(value, f"{remark}\n{text}", "", Sign.NONE)


def _run_on(field: str, text: str, marked: bool) -> Gap:
    """A name on the same line as a value made of words: "Special: poison 3 Giant Rats"."""
    line = text.rstrip(_PUNCTUATION).lstrip()
    if not marked and re.search(r"[;,] ?$|\n$", text):
        return Gap(text, "", "", Sign.NONE)
    start = max(0, len(line) - 200)
    ends = [end.end() for end in _SENTENCE_END.finditer(line, start)]
    if field in ("attacks", "damage") and (amount := _LAST_AMOUNT.match(line[start:])):
        ends.append(start + amount.end())
    cut = max(ends, default=0)
    tail = line[max(cut, start) :]
    capitals = _CAPITALIZED.search(" " + tail.lstrip() if cut else tail)
    if cut and (not capitals or capitals.start() == 0):
        unused, name = _last_phrase(tail)
        return Gap(line[:cut], unused, name, _sign(name, marked) if name else Sign.NONE)
    found = _CAPITALIZED.search(tail) or re.search(r" (?:\d+ [a-z ]+s|[a-z'-]+)$", tail)
    if not found:
        return Gap(text, "", "", Sign.NONE)
    value, name = line[: len(line) - len(found[0])], found[0].strip()
    if (count := re.search(r" (\d+(?:d\d+)?x?)$", value[-12:])) and is_plural(name):
        value, name = value[: -len(count[0])], f"{count[1]} {name}"
    certain = bool(re.fullmatch(r"none|nil|[A-Z]?\d*", value.strip(), re.I))
    return Gap(value, "", name, _sign(name, marked), guessed=not certain)
