"""Monsters as old-school books print them."""

from rules.reading.statblock.plurals import plural, singular
from rules.reading.statblock.reader import read
from rules.reading.statblock.receipt import describe

__all__ = ["describe", "plural", "read", "singular"]
