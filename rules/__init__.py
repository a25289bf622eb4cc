"""The game itself, with no knowledge of Discord or databases."""

from rules.dice import distribution, roll
from rules.errors import RuleError

__all__ = ["RuleError", "distribution", "roll"]
