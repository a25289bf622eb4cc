"""Running text, cut at each label that begins a field."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.statblock.labels import ANY_LABEL, COMBAT, ESSENTIAL, NUMERIC, field_called

_LABEL = re.compile(
    rf"(?<![\w/'#-])(?P<label>{ANY_LABEL})(?:(?![^\W\d_]|'|-[a-z])\.?)(?P<colon> ?[:=|])?"
    r"|(?<![\w/+-])(?P<value>\d{1,3}(?:[-+/]\d)?) ?(?P<after>HD)\b(?![ :.\n]{0,3}[-<\d])"
    r"|(?<=[,;:] )(?P<total>\d{1,5}) ?(?P<unit>hp|xp)(?: each)?(?=[,;.)\n]|$)",
    re.I,
)
_NUMBER = re.compile(r"\s?(?:[-+<\[(.] ?)?d?\d", re.I)
_WORDS_FOR_NUMBERS = re.compile(
    r" (?:(?:fly|swim|burrow|climb)\w* \d|none|nil|by weapon|as |varie|half|special)", re.I
)
_NAME_THEN_BLOCK = re.compile(r"[a-z' -]{0,40}(?:\(\d+\))?(?:[:(,] ?|\n)(?:HD|AC|Hit D|Armo)", re.I)
_ONLY_WITH_COLON = {"name", "count", "gear", "terrain", "diet", "organization", "frequency"}
_PLAIN_WORDS = {"at", "weapon", "weapons", "note", "notes", "abilities", "size", "treasure"}
_LEADS_INTO_PROSE = re.compile(r"(?<![\w-])[a-z][a-z']* $")
_BRACKETS = re.compile(r"[()]")
_called = lru_cache(maxsize=512)(field_called)


@dataclass(slots=True)
class Piece:
    """A field's label, and the text from there to the next label."""

    field: str
    label: str
    text: str
    explicit: bool
    """A colon follows the label, so it is no word of a sentence."""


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
            found.append(Piece(field, match[0], "", explicit=bool(match["colon"])))
    found[-1].text = carried + text[start:]
    return _without_prose(found)


def _begins_field(field: str, match: re.Match[str], text: str) -> bool:
    label, end = match["label"], match.end()
    before = text[max(0, match.start() - 2) : match.start()]
    starts_line = before[-1:] in ("", "\n")
    spaced = match["colon"] or not text[end : end + 1].isdigit()
    if label.lower() == "d" and not (spaced and _after_attacks(match, text)):
        return False
    if field not in ESSENTIAL and not _NUMBER.match(text, end):
        # "Attack Dog: HD 2" and "Animated Armor: HD 3" are names.
        if starts_line and not match["colon"] and _NAME_THEN_BLOCK.match(text, end):
            return False
    if re.match(r"\s?(?:HD|AC|Hit Dice)\b", text[end : end + 10]) and before[:1].isalpha():
        return False
    if match["colon"]:
        return field != "name" or "name" in label.lower() or starts_line
    if field == "count":
        return label.lower() in ("count", "qty") and bool(_NUMBER.match(text, end))
    if field in _ONLY_WITH_COLON or (label.lower() in _PLAIN_WORDS and label != "AT"):
        return False
    if field == "hit points" and re.fullmatch(r"\d |.?\d", before) and text[end : end + 1] != " ":
        return False
    if field in NUMERIC:
        levels = "/" in label and text[end : end + 1] == " "
        return bool(levels or _NUMBER.match(text, end) or _WORDS_FOR_NUMBERS.match(text, end))
    if field == "damage":
        return before[-1:] != "(" and (
            before in ("; ", ", ")
            or starts_line
            or bool(_NUMBER.match(text, end) or _WORDS_FOR_NUMBERS.match(text, end))
        )
    if len(label) <= 2 and not label.isupper() and field != "save":
        return False
    return bool(re.match(r"\s?[\w(\[+-]", text[end : end + 2]))


def _after_attacks(match: re.Match[str], text: str) -> bool:
    """A lone D is damage in "#AT 1; D 1-6", but not in "Treasure D" or the save "D 12"."""
    before = text[max(0, match.start() - 12) : match.start()]
    after = text[match.end() : match.end() + 12]
    if re.search(r"(?:sv|saves?|type|tt|treasure):? $", before, re.I):
        return False
    return bool(match["colon"] or re.match(r" (?:\d|d\d|by |\()", after))


def _without_prose(found: list[Piece]) -> list[Piece]:
    """The pieces again, with each label that is only a word of a sentence put back in it."""
    kept = [found[0]]
    texts = [[found[0].text]]
    depth, has_lines = 0, True
    for i, piece in enumerate(found[1:], start=1):
        before = found[i - 1].text[-80:]
        if depth and piece.field not in ("Hit Dice", "weapon class") and "\n" not in before:
            is_prose = not _opens_block(found, i) and (
                piece.field != "hit points" or kept[-1].field != "Hit Dice" or True
            )
        else:
            is_prose = _in_sentence(piece, kept[-1], before, has_lines)
            is_prose = is_prose and not _opens_block(found, i)
        if is_prose:
            texts[-1] += [
                piece.label,
                piece.text.lstrip("0123456789+-/") if piece.label[0].isdigit() else piece.text,
            ]
        else:
            kept.append(piece)
            texts.append([piece.text])
            depth, has_lines = 0, False
        has_lines = has_lines or "\n" in piece.text.strip()
        for bracket in _BRACKETS.findall(piece.text):
            depth = max(0, depth + (1 if bracket == "(" else -1))
    for piece, parts in zip(kept, texts, strict=True):
        piece.text = "".join(parts)
    return kept


def _in_sentence(piece: Piece, last: Piece, before: str, has_lines: bool) -> bool:
    if piece.explicit:
        return False
    after_word = bool(_LEADS_INTO_PROSE.search(before))
    if piece.field in ESSENTIAL:
        leads_in = re.search(r"\b(?:has|have|is|are|of|with|as|at|to|an?|[a-z]+s) $", before)
        return after_word and bool(leads_in) and (has_lines or last.field == "special")
    lowercase = piece.label.islower() and not last.label.islower()
    if not last.field:
        return after_word or (piece.label.islower() and piece.field not in NUMERIC)
    if has_lines:
        return after_word and (lowercase or piece.field not in COMBAT)
    if last.field == "special":
        return lowercase and not before.endswith("; ")
    return lowercase and after_word and piece.field not in COMBAT


def _opens_block(found: list[Piece], i: int) -> bool:
    """Whether Hit Dice and an AC both follow closely, as they do in a block and not in prose."""
    seen: set[str] = set()
    for piece in found[i : i + 8]:
        if piece.field in seen:
            break
        seen.add(piece.field)
        if seen >= ESSENTIAL:
            return True
        if len(piece.text) > 60 or re.search(r"\n\D|[:)] ?$|\. [A-Z]", piece.text):
            if not re.fullmatch(r"[^()\n]*\([^()]*\)\W*", piece.text):
                break
    return False
