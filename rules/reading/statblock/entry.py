"""One monster's fields as text, from a block or from a row of a table."""

import re
from dataclasses import dataclass, field

from rules.reading.statblock.labels import ABILITY_SCORES, FREE_TEXT, USED
from rules.reading.statblock.notes import Notes

LONGEST_VALUE = 1000
_LONGEST_FREE_TEXT = 4000
_BLANK = re.compile(r"[-?]*|n/?a", re.I)
_MAY_BE_NONE = ("attacks", "damage", "AC")
"""For these, a dash says something."""
_NOTHING = re.compile(r"[-?]*|n/?a|none|nil|standard|see below", re.I)
_OF_NO_USE = re.compile(
    r"[\d'\" ()ft]*(?:fly|swim|burrow|climb)\w*:?[\d'\" ()ft|]*|each|ea|(?:ind:|lair) .*"
    rf"|{ABILITY_SCORES}|[A-Z]{{1,2}} ?\d{{1,2}}|[\W_]*",
    re.I,
)


@dataclass
class Entry:
    heading: str = ""
    """The name, with its count if it has one."""
    fields: dict[str, str] = field(default_factory=dict)
    remarks: list[tuple[str, str]] = field(default_factory=list)
    """Words of the block that are in no field's value, each with the field before them."""
    description: str = ""
    source: str = ""
    """The text that it was read from, for the GM to mend."""
    last_words: str = ""
    """The end of the block, onto which Discord may have folded the next line."""
    is_row: bool = False
    fault: str = ""
    """Why it cannot be read, if that is known already."""
    notes: Notes = field(default_factory=Notes)

    def put(self, label: str, text: str, remark: str = "") -> None:
        text = " ".join(text.split()).strip(" ,;|").removesuffix(".")
        is_blank = _BLANK.fullmatch(text) and not (text and label in _MAY_BE_NONE)
        has_value = label in USED and not is_blank
        if label == "name":
            self.heading = text
        elif label in FREE_TEXT or label == "resistance":
            self._put_free_text(label, text)
        elif has_value and self.fields.setdefault(label, text) != text:
            self.remarks.append((label, f"{label} {text}{remark[:200]}".strip(" ,;.|\n")))
            return
        clauses = (
            clause.strip(" ,.") for clause in re.split(r"[;\n]|(?<!:)\|", remark[:LONGEST_VALUE])
        )
        self.remarks += [(label, clause) for clause in clauses if not _OF_NO_USE.fullmatch(clause)]

    def _put_free_text(self, label: str, text: str) -> None:
        if _NOTHING.fullmatch(text) and label != "powers":
            return
        if label == "resistance":
            label, text = "special", f"magic resistance {text}"
        elif label == "special" and re.fullmatch(r'".*"', text):
            label, text = "quoted", text[1:-1]
        both = filter(None, [self.fields.get(label), text])
        self.fields[label] = "; ".join(both)[:_LONGEST_FREE_TEXT]
