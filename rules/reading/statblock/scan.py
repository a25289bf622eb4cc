"""Running text, cut at each label that begins a field."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.reading.statblock.labels import ANY_LABEL, NUMERIC, field_called

_LABEL = re.compile(
    rf"(?<![\w/'#-])(?P<label>{ANY_LABEL})(?:(?![^\W\d_]|'|-[a-z])\.?)(?P<colon> ?[:=|])?"
    r"|(?<![\w/+-])(?P<value>\d{1,3}(?:[-+/]\d)?) ?(?P<after>HD|Hit Dic?e)"
    r"\b(?![ :.\n]{0,3}[-<\d])"
    r"|(?<=[,;:] )(?P<total>\d{1,5}) ?(?P<unit>hp|xp|attacks?)(?: each)?(?=[,;.)\n]|$)",
    re.I,
)
_NUMBER = re.compile(r"\s?(?:[-+<\[(.] ?)?d?\d", re.I)
_WORDS_FOR_NUMBERS = re.compile(
    r" (?:(?:fly|swim|burrow|climb)\w* \d|none|nil|by weapon|as |varie|half|special)", re.I
)
_BLOCK = r"(?: ?\(\d+\))?(?:[:(,] ?| \(|\n)(?:\d+ ?)?(?:HD|AC|Hit D|Armo)"
_NAME_THEN_BLOCK = re.compile(rf"(?: (?!None|Nil)[A-Z][a-z'-]+){{0,3}}{_BLOCK}")
_WORD_THEN_BLOCK = re.compile(rf" (?!None|Nil)[A-Z][a-z]+(?!,){_BLOCK}")
_ONLY_WITH_COLON = {"name", "count", "gear", "terrain", "diet", "organization", "frequency"}
_PLAIN_WORDS = {"at", "weapon", "weapons", "note", "notes", "abilities", "size", "treasure"}
_called = lru_cache(maxsize=512)(field_called)


@dataclass(slots=True)
class Piece:
    """A field's label, and the text from there to the next label."""

    field: str
    label: str
    text: str
    explicit: bool
    """A colon follows the label, so it is no word of a sentence."""
    carried: str = ""
    """A value that stands before its label, as in "4 HD". The text begins with it."""


def pieces(text: str) -> list[Piece]:
    """Every field in the text. The first piece has no field: it is what comes before them."""
    found = [Piece("", "", "", explicit=True)]
    start, carried = 0, ""
    for match in _LABEL.finditer(text):
        label = match["label"] or match["after"] or match["unit"]
        field = _called(label)
        if field and (not match["label"] or _begins_field(field, match, text)):
            found[-1].text = carried + text[start : match.start()]
            start, carried = match.end(), match["value"] or match["total"] or ""
            found.append(Piece(field, match[0], "", bool(match["colon"]), carried))
    found[-1].text = carried + text[start:]
    return found


def _begins_field(field: str, match: re.Match[str], text: str) -> bool:
    label, end = match["label"], match.end()
    before, after = text[max(0, match.start() - 12) : match.start()], text[end : end + 80]
    starts_line = before[-1:] in ("", "\n")
    if label.lower() == "d" and not _is_damage(before, after, bool(match["colon"])):
        return False
    # "Animated Armor: HD 3" and "Attack Dog: HD 2" begin with names.
    if re.match(r" ?(?:HD|AC|Hit Dice)\b", after) and (starts_line or before[-2:-1].isalpha()):
        return False
    if match["colon"]:
        return field != "name" or "name" in label.lower() or starts_line
    has_value = bool(_NUMBER.match(after) or _WORDS_FOR_NUMBERS.match(after))
    name_ahead = _NAME_THEN_BLOCK if starts_line else _WORD_THEN_BLOCK
    if label.title() in ("Attack", "Special", "Challenge") and name_ahead.match(after):
        return False
    if field == "count":
        return label.lower() in ("count", "qty") and has_value
    if field in _ONLY_WITH_COLON or (label.lower() in _PLAIN_WORDS and label != "AT"):
        return False
    # "HD 1d4 hp" has a unit, whatever the next line begins with.
    if field == "hit points" and re.search(r"\d ?$", before) and after[:1] != " ":
        return after[:1].isdigit()
    if field in NUMERIC:
        return has_value or ("/" in label and after[:1] == " ")
    if field == "damage":
        in_words = (starts_line or before.endswith("; ")) and after[:2].islower()
        return not before.endswith("(") and (has_value or in_words)
    if len(label) <= 2 and not label.isupper() and field != "save":
        return False
    return bool(re.match(r"\s?[\w(\[+-]", after))


def _is_damage(before: str, after: str, colon: bool) -> bool:
    """A lone D is damage in "#AT 1; D 1-6", but not in "d6", "Treasure D" or "Save D 12"."""
    if re.search(r"(?:sv|saves?|type|tt|treasure):? $", before, re.I):
        return False
    return colon or bool(re.match(r"\s(?:\d|d\d|by |\()|\d+-\d", after))
