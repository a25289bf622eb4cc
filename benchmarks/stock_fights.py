"""Encounters that are the same on every run."""

import random

from rules.book.ruleset import DEFAULT, RuleSet
from rules.combatants.character import Changes
from rules.dice import RandomDice
from rules.play.act import act
from rules.play.actions import AddMonsters, Join, Recruit
from rules.play.encounter import Encounter
from rules.reading.bestiary import monsters_in


def fighter(level: int, hp: int, armor: str = "chain mail") -> Changes:
    return Changes(level=level, hp=hp, armor=armor, shield=True, weapon="long sword")


def encounter(party: list[Changes], monsters: str, rules: RuleSet = DEFAULT) -> Encounter:
    """The party has the ids from 1, and the monsters follow."""
    dice = RandomDice(random.Random(0))
    recruits = tuple(Recruit(f"Character {n}", n, sheet) for n, sheet in enumerate(party, 1))
    joined = act(Encounter(name="Stock fight", rules=rules), Join(recruits), dice).encounter
    return act(joined, AddMonsters(tuple(monsters_in(monsters, {}).whole())), dice).encounter


GOBLINS = "6 Goblins: HD 1-1; hp 4; AC 6; Atk short sword (1d6); Move 6"
OGRES = "6 Ogres: HD 4; hp 18; AC 5; Atk club (1d10); Move 9"
GIANTS = "2 Hill Giants: HD 8+2; hp 38; AC 4; Atk club (2d8); Move 12"
