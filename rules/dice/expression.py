"""Dice that the game keeps, such as a weapon's damage: one sum, with no repeats or comment."""

from functools import lru_cache

from rules.dice.parse import Parsed, parse
from rules.dice.ranges import dice_meant
from rules.dice.tree import Chain, extremes, write
from rules.errors import RuleError
from rules.text.wording import quoted


def parse_bare(text: str) -> Parsed:
    parsed = parse(text)
    if parsed.repeats > 1:
        raise RuleError(f"Repeats do not work here. Leave out the {parsed.repeats}x.")
    if parsed.comment:
        raise RuleError(f"Only dice go here, such as 1d8+1. Leave out {quoted(parsed.comment)}.")
    return parsed


def normalize(text: str) -> str:
    """The plain spelling of an amount: "D8 + -1" is "1d8-1", and the range "3-18" is "3d6"."""
    expression = parse_bare(text).expression
    return parse_bare(dice_meant(expression) or expression).expression


def bounds(expression: str) -> tuple[int, int]:
    """The lowest and highest totals."""
    return extremes(parse_bare(expression).tree)


@lru_cache(maxsize=1024)
def split_bonus(expression: str) -> tuple[str, int]:
    """The dice, and the number added after them: "1d8+1" is ("1d8", 1)."""
    tree = parse_bare(expression).tree
    if not isinstance(tree, Chain):
        return write(tree), 0
    rest, bonus = list(tree.rest), 0
    while rest and rest[-1][0] in "+-" and isinstance(number := rest[-1][1], int):
        bonus += number if rest.pop()[0] == "+" else -number
    return write(Chain(tree.first, tuple(rest))), bonus
