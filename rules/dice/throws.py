"""Where the combat rules get their dice: at random, or as typed from a real table."""

import math
import random
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from msgspec import Struct

from rules.dice.expression import bounds, parse_bare
from rules.dice.odds import can_show
from rules.dice.rolling import Draw, roll_tree, system_draw
from rules.dice.tree import pools
from rules.errors import RuleError

_FEW_WAYS = 1296


class Throw(Struct, frozen=True):
    """Dice as they fell, with faces in the order rolled. Stored in the journal."""

    dice: str
    total: int
    kept: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    typed: bool = False


class Dice(Protocol):
    def throw(self, expression: str) -> Throw: ...


class RandomDice:
    """The operating system's randomness, or a seeded generator's."""

    def __init__(self, rng: random.Random | None = None) -> None:
        self._draw: Draw = rng.randrange if rng else system_draw

    def throw(self, expression: str) -> Throw:
        if ways := _few_ways(expression):
            return _numbered_throw(expression, self._draw(ways))
        return _throw(expression, self._draw)


class TypedDice:
    """Totals rolled on a real table, in order, and other dice once those run out."""

    def __init__(self, totals: Sequence[int], fallback: Dice) -> None:
        self._totals = deque(totals)
        self._fallback = fallback

    def throw(self, expression: str) -> Throw:
        if not self._totals:
            return self._fallback.throw(expression)
        total, (tree, dice) = self._totals[0], parse_bare(expression)
        low, high = bounds(expression)
        if not low <= total <= high:
            advice = f"{low} to {high}" if low < high else str(low)
            raise RuleError(f"{dice} cannot show {total}: type {advice}.")
        if not can_show(tree, total):
            raise RuleError(f"{dice} cannot show {total}: check the dice and retype.")
        return Throw(dice, self._totals.popleft(), typed=True)


def _throw(expression: str, draw: Draw) -> Throw:
    tree, dice = parse_bare(expression)
    result = roll_tree(tree, draw)
    kept: list[int] = []
    dropped: list[int] = []
    for pool in result.pools:
        for place, face in enumerate(pool.faces):
            (dropped if place in pool.dropped else kept).append(face)
    return Throw(dice, result.total, tuple(kept), tuple(dropped))


@lru_cache(maxsize=128)
def _few_ways(expression: str) -> int:
    """In how many ways one small pool can fall. 0 for any other dice."""
    found = list(pools(parse_bare(expression)[0]))
    if len(found) > 1 or any(pool.reroll or pool.explodes for pool in found):
        return 0
    ways = math.prod(pool.sides**pool.count for pool in found)
    return ways if ways <= _FEW_WAYS else 0


@lru_cache(maxsize=4096)
def _numbered_throw(expression: str, number: int) -> Throw:
    """A forecast makes the same few throws again and again."""
    return _throw(expression, lambda _: number)
