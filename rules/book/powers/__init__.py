"""Spells, turning and special attacks: the line that each is written in, and the classics."""

from rules.book.powers.classics import (
    Power,
    amended,
    choice_in,
    known,
    of_kind,
    opposite,
    over,
    power,
    powers,
    with_uses,
    write,
)
from rules.book.powers.words import KINDS, PERSON, SAVES, UNDEAD, Against

__all__ = [
    "KINDS",
    "PERSON",
    "SAVES",
    "UNDEAD",
    "Against",
    "Power",
    "amended",
    "choice_in",
    "known",
    "of_kind",
    "opposite",
    "over",
    "power",
    "powers",
    "with_uses",
    "write",
]
