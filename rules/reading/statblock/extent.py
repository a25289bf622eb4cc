"""Where a field's value stops, and whatever follows it begins."""

import re

from rules.reading.statblock.labels import NUMERIC

_UNIT = (
    r"(?:hit ?points?|hps?|hd|xp|each|ea|apiece|per|ft|feet|m|meters|metres|yards|yds?|squares"
    r"|(?:fly|swim|swimm|burrow|climb|leap|glid|walk)(?:e|ing)?|fl|sw|br|cl|jp|land|ground|unarmou?red|base"
    r"|when|in water|in webs?|round|turn)\b"
)
_NUMBER = r"(?:\d*d\d+|\d+(?:\.\d+)?|\.\d+)"
_BRACKET = r"\([^()]{0,200}\)|\[[^\[\]]{0,40}\]"
# After a comma or a dash, "3 Orcs" is the next monster and no part of this value.
_NO_NAME = rf"(?!\d| ?x? (?!{_UNIT}|and \d|or \d|to \d)[^\W\d])"
_GOES_ON = (
    rf"\s?(?:{_BRACKET}|[%'\"]|{_UNIT}(?:\.(?= ?[(/,;]))?(?::? {_NUMBER}{_NO_NAME})?)"
    rf"|(?:\s?[+/x]\s?/?-?|-\s?|,|,? (?:to|or)\s-?){_NUMBER}"
    rf"|(?:,\s| - ?|,? (?:and|&) ){_NUMBER}{_NO_NAME}"
    rf"|[,;/](?= ?{_UNIT})|\+"
)
_START = r"[\s|]{0,4}(?:[a-z]{1,4}/(?=\d)|[a-z ]{2,20}(?=[\d(])|[-+<] ?)?"
_VALUE = re.compile(rf"{_START}(?:{_NUMBER}|{_BRACKET})(?:{_GOES_ON}){{0,250}}", re.I)
_SPACED = re.compile(rf"{_START}{_NUMBER}(?:{_GOES_ON}| \d+{_NO_NAME}){{0,250}}", re.I)


def split_value(field: str, text: str) -> tuple[str, str]:
    """A field's value, and the rest of the text before the next label."""
    pattern = _SPACED if field in ("hit points", "XP") else _VALUE
    if field in NUMERIC and (number := pattern.match(text)):
        return text[: number.end()], text[number.end() :]
    end = _end_of_words(text, wraps=field in ("attacks", "damage", "special"))
    return text[:end], text[end:]


def _end_of_words(text: str, wraps: bool) -> int:
    """The end of the line, or of the lines that a narrow column has wrapped it onto."""
    first = len(text) - len(text.lstrip())
    depth = 0
    for mark in re.finditer(r"[()\n]", text[first:2000]):
        at = first + mark.start()
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        # This bracket closes the whole block, as in "4 Orcs (HD 1; D 1-8)".
        if depth < 0:
            return at
        if mark[0] == "\n" and not (wraps and _is_wrapped(text, at, depth)):
            return at
    return len(text)


def _is_wrapped(text: str, at: int, depth: int) -> bool:
    before, after = text[max(0, at - 5) : at], text[at + 1 : at + 200].partition("\n")[0]
    if not after:
        return False
    if (
        depth
        or re.search(r"(?:[,/+&-]| or| and| x| for| to| of)$", before)
        or after.startswith("(")
    ):
        return True
    if re.match(r"(?:or|and|plus)\b", after):
        return True
    return bool(re.match(r"[a-z\d].*(?:[;,]$|[;,] $|\dd\d|\.$)", after))
