"""Monsters as old-school books print them."""

from rules.statblock.plurals import plural, singular
from rules.statblock.reader import read
from rules.statblock.receipt import describe

__all__ = ["describe", "plural", "read", "singular"]
