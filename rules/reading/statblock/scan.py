"""Every labeled field in running text, whether or not it turns out to be part of a block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.reading.statblock.extent import QUOTATION, end_of_number, end_of_words
from rules.reading.statblock.labels import (
    ABILITY_SCORES,
    ANY_LABEL,
    COMBAT,
    ESSENTIAL,
    FREE_TEXT,
    NUMERIC,
    field_called,
)
from rules.reading.statblock.scores import CLASS_AND_LEVEL

_LABEL = re.compile(
    rf"(?<![\w/'#-])(?P<label>{ANY_LABEL})(?:(?![^\W\d_]|'|-[a-z])\.?)(?P<colon> ?[:=|])?"
    # A value may stand before its label: "4 HD", "9 hp".
    r"|(?<![\w/+-])(?P<value>\d{1,3}(?:[-+/]\d)?) ?(?P<after>HD|Hit Dic?e)"
    r"\b(?![ :.\n]{0,3}[-<\d]|(?: \(\w+\))? (?-i:[a-z]{3})| \(\d+/)"
    rf"|(?:(?<=[,;:] )|(?<=\()|(?<=\n))(?P<rank>{CLASS_AND_LEVEL})(?=[;,] (?:AC|hp|HD|Str|AL|MV)\b)"
    r"|(?<=[,;:] )(?P<total>\d{1,5}) ?(?P<unit>hp|xp|attacks?)(?: each)?(?=[,;.)\n]|$)",
    re.I,
)
# Text in which nothing is a label: a remark in brackets, a list of powers, quoted words.
_ENCLOSED = re.compile(
    r"\((?P<bracket>[^()]{1,300})\)"
    r"|(?<=Powers: )[^\n]{1,2000}?(?=; Special: |: HD |\n|$)"
    rf"|(?<=Special: ){QUOTATION.pattern}"
)
_ABILITY_SCORES = re.compile(rf"(?=S:? ?\d){ABILITY_SCORES}")
_NUMBER = re.compile(r"\s?(?:[-+<\[(.] ?)?d?\d| -(?:[;,\n]|$)", re.I)
_WORDS_FOR_NUMBERS = re.compile(
    r" (?:(?:fly|swim|burrow|climb)\w* \d|none|nil|by weapon|as |var(?:ie|ia|\.)|half|special)",
    re.I,
)
_BLOCK = r"(?: ?\(\d+\))?(?:[:(,] ?| \(|\n)(?:\d+ ?)?(?:HD|AC|Hit D|Armo)"
_NAME_THEN_BLOCK = re.compile(rf"(?: (?!None|Nil)[A-Z][a-z'-]+){{0,3}}{_BLOCK}")
_WORD_THEN_BLOCK = re.compile(rf" (?!None|Nil)[A-Z][a-z]+(?!,){_BLOCK}")
_AFTER_A_WORD = re.compile(r"(?<![\w-])[A-Za-z][a-z']*[ \n]$|\+ $")
_ATTACK_AS_A_VERB = re.compile(r"[Aa]ttacks? [a-z]{2,20}(?:,? [a-z']{1,20}){1,20}\.")
_ONLY_WITH_COLON = frozenset(
    {"name", "count", "gear", "terrain", "diet", "organization", "weapons", "spells", "powers"}
    | {"book", "page", "class"}
)
_PLAIN_WORDS = {"at", "note", "notes", "abilities", "size", "treasure", "frequency", "lair"}


@dataclass(slots=True)
class Field:
    kind: str
    """A key of `labels.SYNONYMS`."""
    start: int
    """Where its label begins in the text."""
    end: int
    """Where its value ends."""
    value: str
    has_colon: bool
    in_words: bool
    """The value is not a number, so nothing but punctuation shows where it ends."""


def fields(text: str) -> list[Field]:
    found = []
    labels = list(_labels(text))
    starts = [label.start() for _, label in labels[1:]]
    for (kind, label), following in zip(labels, [*starts, len(text)], strict=False):
        carried = label["value"] or label["total"] or label["rank"] or ""
        rest = carried + text[label.end() : following]
        number = end_of_number(kind, rest) if kind in NUMERIC or kind == "level" else None
        value = label["rank"] or rest[: number or end_of_words(kind, rest)]
        end = label.end() + len(value) - len(carried)
        found.append(Field(kind, label.start(), end, value, bool(label["colon"]), not number))
    return found


def _labels(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    text = _ENCLOSED.sub(_blanked, _ABILITY_SCORES.sub(lambda m: re.sub("[A-Z]", "~", m[0]), text))
    last: tuple[str, re.Match[str]] | None = None
    in_lower_case = False
    for match in _LABEL.finditer(text):
        kind = _kind(match)
        if not kind or (last and _is_the_value_of(*last, kind, match)):
            continue
        if _is_in_a_sentence(kind, match, in_lower_case, last[0] if last else ""):
            continue
        if match["label"]:
            if not _is_label(kind, match, text):
                continue
            in_lower_case = match["label"].islower() and kind != "hit points"
        yield (last := (kind, match))


def _kind(match: re.Match[str]) -> str | None:
    if not match["rank"]:
        return field_called(match["label"] or match["after"] or match["unit"])
    before = match.string[max(0, match.start() - 10) : match.start()]
    return None if re.search(r"(?:sv|saves?|as|throws?|tt|type):\s$", before, re.I) else "class"


def _is_the_value_of(last_kind: str, last: re.Match[str], kind: str, match: re.Match[str]) -> bool:
    """ "HD: 1 hp", "Atk 1 attack" and "SA attacks twice" are one field each."""
    if not last["label"] or match["colon"] or match.start() - last.end() > 5:
        return False
    between = match.string[last.end() : match.start()]
    if kind == last_kind == "attacks":
        return bool(re.fullmatch(r" ?\d* ?x? ", between))
    return between == " " and (not match["label"] or not {last_kind, kind} & NUMERIC)


def _is_in_a_sentence(kind: str, match: re.Match[str], in_lower_case: bool, last_kind: str) -> bool:
    """Where the label before had capitals, "move" among other words is no label."""
    before = match.string[max(0, match.start() - 20) : match.start()]
    if kind == "Hit Dice" and re.search(r"\b(?:per|by|as|to) $", before, re.I):
        return True
    if _ATTACK_AS_A_VERB.match(match.string, match.start()):
        return True
    if in_lower_case or not (match["label"] or "").islower():
        return False
    if kind in ESSENTIAL or kind == "hit points" or (match["colon"] and before.endswith("\n")):
        return False
    if last_kind in FREE_TEXT and kind not in NUMERIC:
        return not before.endswith(("; ", "\n"))
    return bool(_AFTER_A_WORD.search(before)) and (kind not in NUMERIC or bool(last_kind))


def _blanked(enclosed: re.Match[str]) -> str:
    inside = enclosed["bracket"]
    if inside is None:
        return "~" * len(enclosed[0])
    kinds = [_kind(match) for match in _LABEL.finditer(inside)]
    before = enclosed.string[max(0, enclosed.start() - 2) : enclosed.start()]
    after_a_name = before.strip()[-1:].isalpha() and re.match(r"(?:HD|AC) \d", inside)
    is_block = ESSENTIAL.intersection(kinds) and len(COMBAT.intersection(kinds)) > 1
    if not kinds or is_block or after_a_name or "weapon class" in kinds:
        return enclosed[0]
    return re.sub(r"[^\W\d]", "~", enclosed[0])


def _is_label(kind: str, match: re.Match[str], text: str) -> bool:
    label, end = match["label"], match.end()
    before, after = text[max(0, match.start() - 12) : match.start()], text[end : end + 80]
    starts_line = before[-1:] in ("", "\n")
    starts_clause = starts_line or before.endswith(("; ", ", ", "| "))
    if label.lower() == "d":
        return _is_damage(before, after, bool(match["colon"]))
    # "Animated Armor: HD 3" and "Attack Dog: HD 2" begin with names.
    if re.match(r" ?(?:HD|AC|Hit Dice)\b", after) and (starts_line or before[-2:-1].isalpha()):
        return False
    # In "HD 1d4 hp" and "XP 8 HD (900)" it is a unit, whatever comes next.
    is_unit = kind in ("hit points", "Hit Dice") and re.search(r"\d ?$", before)
    if is_unit and not re.match(r" ?[:=]| ?[\d<]| d\d|\|", text[match.end("label") :][:4]):
        return kind == "Hit Dice" and bool(re.match(r"\s?[\d|]|\.", after))
    has_value = bool(_NUMBER.match(after) or _WORDS_FOR_NUMBERS.match(after))
    if kind == "level":
        # "Level 3 Fighters" is a name, and "Level 3" on a line of its own is a title.
        alone = re.match(r" ?\d+(?:[;,.)\n]|$| \|)", after)
        return bool(alone and (match["colon"] or (starts_clause and not starts_line)))
    if match["colon"]:
        if label.lower() in ("armor", "armour"):
            return has_value
        return kind != "name" or "name" in label.lower() or starts_line
    name_ahead = _NAME_THEN_BLOCK if starts_line else _WORD_THEN_BLOCK
    if label.title() in ("Attack", "Special", "Challenge") and name_ahead.match(after):
        return False
    if kind == "count":
        return label.lower() in ("count", "qty") and has_value
    if kind in _ONLY_WITH_COLON:
        return False
    if label.lower() in _PLAIN_WORDS and label != "AT":
        return label.isupper() and starts_line and bool(re.match(r" (?:[A-Z]?[a-z]|\d)", after))
    if kind == "save":
        return bool(re.match(r"\s?(?:[A-Za-z-]{0,10}:? ?\d|N[MH]\b|as |[Nn]ormal)", after))
    if kind in NUMERIC:
        return has_value or ("/" in label and after[:1] == " ")
    if kind == "damage":
        in_words = (
            after[1:2].isalpha() if before.endswith("; ") else starts_line and after[:2].islower()
        )
        return not before.endswith("(") and (has_value or in_words)
    if len(label) <= 2 and not label.isupper():
        return False
    return bool(re.match(r"\s?[\w(\[+*-]", after))


def _is_damage(before: str, after: str, colon: bool) -> bool:
    """A lone D is damage in "#AT 1; D 1-6", but not in "d6", "Treasure D" or "Save D 12"."""
    if re.search(r"(?:sv|saves?|type|tt|trs|treasure|mc):? $", before, re.I):
        return False
    in_words = before.endswith("; ") and re.match(r" [A-Za-z-]", after)
    return bool(colon or in_words or re.match(r"\s(?:\d|d\d|by |\()|\d+-\d", after))
