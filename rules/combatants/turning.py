"""Turning the undead: our ruling, after the base games."""

from rules.book.ruleset import RuleSet
from rules.combatants import stats
from rules.combatants.combatant import Combatant

DICE = "2d6"
HARDEST = 12
ROLLED_FROM = 7
DESTROYED_AT = 1


def needs(cleric: Combatant, undead: Combatant, rules: RuleSet) -> int:
    """What 2d6 must reach."""
    return 7 + 2 * (stats.hit_dice(undead, rules) - stats.level(cleric, rules))
