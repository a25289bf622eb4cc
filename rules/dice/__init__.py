"""The dice language: reading it, rolling it, writing a roll out, and its exact odds."""

from rules.dice.counting import EXPLOSION_DEPTH
from rules.dice.expression import bounds, dice_thrown, normalize, split_bonus
from rules.dice.hints import hints
from rules.dice.odds import Statistics, distribution, statistics
from rules.dice.parse import is_dice
from rules.dice.ranges import range_as_dice
from rules.dice.rolling import Result, Roll, roll
from rules.dice.spelling import spell
from rules.dice.throws import Dice, RandomDice, Throw, TypedDice

__all__ = [
    "EXPLOSION_DEPTH",
    "Dice",
    "RandomDice",
    "Result",
    "Roll",
    "Statistics",
    "Throw",
    "TypedDice",
    "bounds",
    "dice_thrown",
    "distribution",
    "hints",
    "is_dice",
    "normalize",
    "range_as_dice",
    "roll",
    "spell",
    "split_bonus",
    "statistics",
]
