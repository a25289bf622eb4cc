"""The name of a monster, in the text that comes before its first field."""

import re
from dataclasses import dataclass
from enum import IntEnum

from rules.statblock.amounts import DICE, RANGE
from rules.statblock.counts import COUNT, split_count
from rules.statblock.extent import split_value
from rules.statblock.labels import NUMERIC
from rules.statblock.plurals import is_plural
from rules.statblock.scan import Piece

_PUNCTUATION = " \n:;,.|(-=#[)"
_LETTER = re.compile(r"[^\W\d_]")
_GENERIC = re.compile(
    r"(?:combat|stat(?:istic)?s?|stat block|description|attribute|field|value|[ |])*", re.I
)
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\b[LS]t)(?<!\bSgt)[.!?:;|] |[|]|#+ ")
_COUNT_IN_SENTENCE = re.compile(rf"(?:(?<=\b[a-z] )|(?<=[a-z,] )){COUNT}(?: ?x)? (?=[^\W\d])")
_CAPITALIZED = re.compile(r" (?:[A-ZÀ-Þ][\w'-]*,?)(?: (?:[A-ZÀ-Þ][\w'-]*,?|of|the|\(\d+\)|x\d+))*$")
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
        if name:
            return Gap(value, unused, name, _sign(name, marked))
        return _before_description(value, "", same_line)
    if piece.field in NUMERIC and re.search(r"\d", value):
        return Gap(value, rest, "", Sign.NONE)
    return _run_on(piece.field, value, marked)


def _sign(name: str, marked: bool) -> Sign:
    if marked:
        return Sign.MARKED
    return Sign.CAPITALS if name[0].isupper() or name[0].isdigit() else Sign.WORDS


def _on_later_lines(value: str, remark: str, text: str, marked: bool) -> Gap:
    lines = text.split("\n")
    unused, name = _last_phrase(lines[-1])
    # A line such as "Small, cruel folk. AC 6" ends a description, and the name is further up.
    described = lines[-1].rstrip().endswith(".") and not _is_title(lines[-1].rstrip(". "))
    if name and not described:
        sign = Sign.OWN_LINE if _sign(name, marked) is Sign.CAPITALS else _sign(name, marked)
        return Gap(value, "\n".join([remark, *lines[:-1], unused]), name, sign)
    for is_name in (_is_heading, _is_title, _is_short):
        for i in reversed(range(len(lines))):
            name = lines[i].strip(_PUNCTUATION.replace(")", ""))
            if is_name(lines[i]) and not _GENERIC.fullmatch(name):
                # A heading further up is the title of the page if a name follows it directly.
                if is_name is _is_heading and any(map(_is_title, lines[i + 1 :][-2:])):
                    if not any(_GENERIC.fullmatch(x.strip("#|: ")) for x in lines[i + 1 :] if x):
                        break
                sign = Sign.MARKED if lines[i].startswith("#") else Sign.OWN_LINE
                unused = "\n".join([remark, *lines[:i], *lines[i + 1 :]])
                return Gap(value, unused, name, Sign.WORDS if is_name is _is_short else sign)
    return _before_description(value, remark, text)


def _is_heading(line: str) -> bool:
    return line.startswith("#") and _is_short(line)


def _is_short(line: str) -> bool:
    words = line.strip("#|: ")
    return (
        len(words) <= 80 and bool(_LETTER.search(words)) and not re.search(r"[:;|]|,$|\.$", words)
    )


def _is_title(line: str) -> bool:
    """Capitalized, as a name is and a line of prose is not."""
    if not _is_short(line.removesuffix(".")):
        return False
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)", "", line))
    if not words or (words[0].islower() and not line[0].isdigit()):
        return False
    return sum(w.islower() and len(w) > 3 for w in words) <= (0 if line.endswith(".") else 1)


def _last_phrase(line: str) -> tuple[str, str]:
    """What is left over, and the name that ends the line: "Inside are", "4 orcs"."""
    line = line.rstrip(_PUNCTUATION.replace(")", ""))
    start = max((end.end() for end in _SENTENCE_END.finditer(line)), default=0)
    if split_count(line[-100:])[0] and re.fullmatch(r"x?\d+", line[start:]):
        start = 0
    phrase = line[start:]
    counts = list(_COUNT_IN_SENTENCE.finditer(phrase[-200:]))
    if counts and (is_plural(phrase[-80:]) or not counts[-1][0][0].isdigit()):
        start += max(0, len(phrase) - 200) + counts[-1].start()
    name = line[start:].lstrip(_PUNCTUATION.replace("(", "") + "]").removeprefix("and ")
    if not _LETTER.search(name) or len(name.split()) > 10:
        return line, ""
    return line[:start], name


def _before_description(value: str, remark: str, text: str) -> Gap:
    """A name whose line end is lost: "Moss Troll Slow and patient." """
    words = text.rpartition("# ")[2].lstrip(_PUNCTUATION)
    found = re.match(r"((?:[A-Z][\w'-]*,? ){1,5})[A-Z][a-z]*,? [a-z]", words)
    if not found:
        return Gap(value, f"{remark}\n{text}", "", Sign.NONE)
    return Gap(value, remark, found[1].strip(", "), Sign.WORDS, guessed=True)


def _run_on(field: str, text: str, marked: bool) -> Gap:
    """A name on the same line as a value made of words: "Special: poison 3 Giant Rats"."""
    line = text.rstrip(_PUNCTUATION.replace(")", "")).lstrip()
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
