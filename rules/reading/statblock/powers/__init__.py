"""The wording of books, turned into powers. What is not understood stays as text."""

from rules.reading.statblock.powers.gathering import Abilities, abilities

__all__ = ["Abilities", "abilities"]
