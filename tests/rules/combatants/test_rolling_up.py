"""A character that is left to the dice."""

import random

import pytest

from rules.book.games import GAMES, every_game
from rules.book.ruleset import RuleSet
from rules.combatants import character, scores
from rules.combatants.character import Changes
from rules.dice import RandomDice


def rolled(game, changes, dice):
    rules = RuleSet(name="rolled", game=game)
    return character.create("Pip", 1, scores.roll(changes, rules, dice)[0], rules, dice)[0].sheet


@pytest.mark.parametrize("game", [game.name for game in every_game()])
def test_the_dice_make_every_adventuring_class_of_the_game_and_no_other(game):
    dice = RandomDice(random.Random(3))
    sheets = [rolled(game, Changes(), dice) for _ in range(300)]
    assert {s.character_class for s in sheets} == set(GAMES[game].classes.own) - {"normal man"}
    assert all(s.constitution >= 9 for s in sheets if s.character_class in ("dwarf", "halfling"))
    assert all(s.intelligence >= 9 for s in sheets if s.character_class == "elf")


def test_starting_gear_is_added_only_where_none_was_given():
    dice = RandomDice(random.Random(3))
    plain = rolled("bx", Changes(character_class="fighter"), dice)
    assert (plain.armor.name, plain.shield, plain.missile.name) == ("chain mail", True, "short bow")
    armed = rolled("bx", Changes(character_class="fighter", weapon="great sword"), dice)
    assert (armed.shield, armed.missile) == (False, None)
