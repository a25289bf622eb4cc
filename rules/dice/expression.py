"""Dice that the game keeps, such as a weapon's damage: one sum, with no repeats or comment."""

from functools import lru_cache

from rules.dice.parse import parse
from rules.dice.ranges import dice_meant
from rules.dice.tree import Brackets, Chain, Comparison, Node, extremes, pools, unlabeled, write
from rules.errors import RuleError
from rules.text.wording import quoted


@lru_cache(maxsize=1024)
def parse_bare(text: str) -> tuple[Node, str]:
    """The tree and its plain spelling, without labels."""
    parsed = parse(text)
    if len(parsed.rolls) > 1 and ";" in parsed.expression:
        raise RuleError("Only one roll goes here. Put + between the dice to add them up.")
    if len(parsed.rolls) > 1:
        raise RuleError(f"Repeats do not work here. Leave out the {len(parsed.rolls)}x.")
    if parsed.comment:
        raise RuleError(f"Only dice go here, such as 1d8+1. Leave out {quoted(parsed.comment)}.")
    tree = unlabeled(parsed.rolls[0])
    return tree, write(tree)


def normalize(text: str) -> str:
    """The plain spelling of an amount: "D8 + -1" is "1d8-1", and the range "3-18" is "3d6"."""
    tree, expression = parse_bare(text)
    while isinstance(tree, Brackets):
        tree = tree.inner
    if isinstance(tree, Comparison):
        raise RuleError(
            f"{quoted(expression)} is a success or a failure, not an amount. "
            "Leave out the comparison, or make it with /roll."
        )
    return parse_bare(dice_meant(expression) or expression)[1]


def bounds(expression: str) -> tuple[int, int]:
    """The lowest and highest totals."""
    return extremes(parse_bare(expression)[0])


@lru_cache(maxsize=1024)
def dice_thrown(expression: str) -> int:
    """The mean number of dice in one throw, with rerolls and explosions. Nothing is rolled."""
    return sum(pool.throws() for pool in pools(parse_bare(expression)[0]))


@lru_cache(maxsize=1024)
def split_bonus(expression: str) -> tuple[str, int]:
    """The dice, and the number added after them: "1d8+1" is ("1d8", 1)."""
    tree = parse_bare(expression)[0]
    if not isinstance(tree, Chain):
        return write(tree), 0
    rest, bonus = list(tree.rest), 0
    while rest and rest[-1][0] in "+-" and isinstance(number := rest[-1][1], int):
        bonus += number if rest.pop()[0] == "+" else -number
    return write(Chain(tree.first, tuple(rest))), bonus
