"""Rolling what was read."""

import os
import random
from collections.abc import Callable, Collection
from typing import TypeAlias

from msgspec import Struct

from rules.dice import limits
from rules.dice.parse import parse
from rules.dice.tree import OPERATIONS, Chain, Negative, Node, Pool

# Given n, a whole number from 0 to n - 1, each as likely as the next.
Draw: TypeAlias = Callable[[int], int]


class Shown(Struct, frozen=True):
    """A pool's faces in the order rolled, and the places of those that were dropped or exploded."""

    faces: list[int]
    dropped: Collection[int] = ()
    exploded: Collection[int] = ()


class Result(Struct, frozen=True):
    """One rolling of an expression, with its pools from left to right."""

    total: int
    tree: Node
    pools: list[Shown]


class Roll(Struct, frozen=True):
    """One result for each repeat, and their sum."""

    total: int
    expression: str
    comment: str
    results: tuple[Result, ...]


def roll(text: str, rng: random.Random | None = None) -> Roll:
    """Roll dice as a player types them, by default with the operating system's randomness."""
    parsed = parse(text)
    draw = rng.randrange if rng else system_draw
    total, results = 0, []
    for _ in range(parsed.repeats):
        result = roll_tree(parsed.tree, draw)
        total += result.total
        results.append(result)
    return Roll(total, parsed.expression, parsed.comment, tuple(results))


def system_draw(ways: int) -> int:
    """An unbiased number from one read of the operating system's source.

    A read is thrown back if it falls in the last, incomplete run of `ways` numbers. The spare
    bytes make that rare, where `secrets.randbelow` throws back up to half of its reads.
    """
    size = ways.bit_length() // 8 + 3
    while True:
        number = int.from_bytes(os.urandom(size))
        drawn = number % ways
        if number - drawn + ways <= 1 << 8 * size:
            return drawn


def roll_tree(tree: Node, draw: Draw) -> Result:
    shown: list[Shown] = []
    return Result(_total(tree, draw, shown), tree, shown)


def _total(node: Node, draw: Draw, shown: list[Shown]) -> int:
    if isinstance(node, Pool):
        total, pool = (_lively if node.reroll or node.explodes else _plain)(node, draw)
        shown.append(pool)
        return total
    if isinstance(node, int):
        return node
    if isinstance(node, Chain):
        total = _total(node.first, draw, shown)
        for sign, operand in node.rest:
            total = OPERATIONS[sign](total, _total(operand, draw, shown))
        return total
    total = _total(node.inner, draw, shown)
    return -total if isinstance(node, Negative) else total


def _faces(pool: Pool, draw: Draw) -> list[int]:
    """One draw for the whole pool: its digits in base `sides` are the dice."""
    sides = pool.sides
    number = draw(sides**pool.count)
    faces = []
    for _ in range(pool.count):
        faces.append(number % sides + 1)
        number //= sides
    return faces


def _left_out(pool: Pool, dice: list[int]) -> list[int]:
    return sorted(range(pool.count), key=dice.__getitem__, reverse=pool.highest)[pool.keep :]


def _plain(pool: Pool, draw: Draw) -> tuple[int, Shown]:
    faces = _faces(pool, draw)
    total = sum(faces)
    if pool.keep == pool.count:
        return total, Shown(faces)
    dropped = _left_out(pool, faces)
    for place in dropped:
        total -= faces[place]
    return total, Shown(faces, dropped)


def _lively(pool: Pool, draw: Draw) -> tuple[int, Shown]:
    """A pool that rerolls or explodes. A die and its explosions are kept or dropped as one."""
    faces: list[int] = []
    dropped, exploded = set[int](), set[int]()
    dice: list[list[int]] = []
    for face in _faces(pool, draw):
        places: list[int] = []
        while True:
            while face == pool.reroll:
                dropped.add(len(faces))
                faces.append(face)
                face = draw(pool.sides) + 1
                if pool.once:
                    break
            places.append(len(faces))
            faces.append(face)
            if not pool.explodes or face < pool.sides or len(places) > limits.EXPLOSIONS:
                break
            exploded.add(places[-1])
            face = draw(pool.sides) + 1
        dice.append(places)
    for die in _left_out(pool, [sum(faces[place] for place in places) for places in dice]):
        dropped.update(dice[die])
    return sum(faces) - sum(faces[place] for place in dropped), Shown(faces, dropped, exploded)
