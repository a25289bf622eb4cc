"""The exact chance of each total."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from msgspec import Struct

from rules.dice import effort
from rules.dice.counting import pool_ways
from rules.dice.parse import Parsed, parse
from rules.dice.tree import OPERATIONS, Brackets, Chain, Negative, Node, Pool, pools
from rules.errors import RuleError
from rules.text.wording import quoted


class Statistics(Struct, frozen=True):
    """`cut_off` says that explosions were followed only to EXPLOSION_DEPTH."""

    expression: str
    chances: Mapping[int, Fraction]
    mean: float
    deviation: float
    lowest: int
    highest: int
    median: int
    cut_off: bool


def distribution(text: str) -> Mapping[int, Fraction]:
    """The chance of each total that `roll` can give, from the lowest up."""
    return _chances(_count(parse(text)))


def statistics(text: str) -> Statistics:
    parsed = parse(text)
    ways = _count(parsed)
    every = sum(ways.values())
    first = sum(total * number for total, number in ways.items())
    second = sum(total * total * number for total, number in ways.items())
    running = zip(ways, accumulate(ways.values()), strict=True)
    return Statistics(
        expression=parsed.expression,
        chances=_chances(ways),
        mean=first / every,
        deviation=sqrt((second * every - first * first) / (every * every)),
        lowest=min(ways),
        highest=max(ways),
        median=next(total for total, so_far in running if 2 * so_far >= every),
        cut_off=any(pool.explodes for pool in pools(parsed.tree)),
    )


def can_show(tree: Node, total: int) -> bool:
    """False for a gap, such as 15 on 1d6*10. True where that cannot be told at a glance."""
    if any(pool.explodes for pool in pools(tree)) or effort.seconds(tree) > 0.005:
        return True
    return total in _ways(tree)


def _count(parsed: Parsed) -> dict[int, int]:
    tree = Chain(parsed.tree, (("+", parsed.tree),) * (parsed.repeats - 1))
    if effort.seconds(tree) > 1:
        raise RuleError(
            f"The exact odds of {quoted(parsed.expression)} would take too long to work out. "
            "Try fewer dice, or fewer sides."
        )
    return dict(sorted(_ways(tree).items()))


def _chances(ways: dict[int, int]) -> dict[int, Fraction]:
    every = sum(ways.values())
    return {total: Fraction(number, every) for total, number in ways.items()}


def _ways(node: Node) -> dict[int, int]:
    match node:
        case int():
            return {node: 1}
        case Pool():
            return pool_ways(node)
        case Brackets():
            return _ways(node.inner)
        case Negative():
            return {-total: number for total, number in _ways(node.inner).items()}
        case Chain():
            ways = _ways(node.first)
            for sign, operand in node.rest:
                ways = _join(ways, sign, _ways(operand))
            return ways


def _join(left: dict[int, int], sign: str, right: dict[int, int]) -> dict[int, int]:
    operation = OPERATIONS[sign]
    ways = defaultdict[int, int](int)
    for a, a_ways in left.items():
        for b, b_ways in right.items():
            ways[operation(a, b)] += a_ways * b_ways
    return ways
