"""Rolling what was read."""

import os
import random
from collections.abc import Callable, Collection, Mapping
from typing import TypeAlias

from msgspec import Struct

from rules.dice import limits
from rules.dice.parse import parse
from rules.dice.pool import Pool
from rules.dice.tree import OPERATIONS, Chain, Comparison, Negative, Node

# Given n, a whole number from 0 to n - 1, each as likely as the next.
Draw: TypeAlias = Callable[[int], int]


class Shown(Struct, frozen=True):
    """A pool's faces in the order rolled. The other fields hold places in that list."""

    faces: list[int]
    dropped: Collection[int] = ()
    exploded: Collection[int] = ()
    counted: Collection[int] = ()
    was: Mapping[int, int] | None = None
    """What a die showed before a minimum or a maximum changed it."""


class Result(Struct, frozen=True):
    """One rolling of an expression, with its pools from left to right."""

    total: int
    tree: Node
    pools: list[Shown]
    compared: int | None = None
    """The sum on the left, if the whole roll is a comparison."""


class Roll(Struct, frozen=True):
    """One result for each roll or repeat, and their sum."""

    total: int
    expression: str
    comment: str
    results: tuple[Result, ...]


def roll(text: str, rng: random.Random | None = None) -> Roll:
    """Roll dice as a player types them, by default with the operating system's randomness."""
    parsed = parse(text)
    draw = rng.randrange if rng else system_draw
    total, results = 0, []
    for tree in parsed.rolls:
        result = roll_tree(tree, draw)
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
    if isinstance(tree, Comparison):
        left, ((sign, right),) = _total(tree.first, draw, shown), tree.rest
        return Result(OPERATIONS[sign](left, _total(right, draw, shown)), tree, shown, left)
    return Result(_total(tree, draw, shown), tree, shown)


def _total(node: Node, draw: Draw, shown: list[Shown]) -> int:
    if isinstance(node, Pool):
        total, pool = (_plain if node.plain else _modified)(node, draw)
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
    return total, Shown(faces, set(dropped))


def _modified(pool: Pool, draw: Draw) -> tuple[int, Shown]:
    """A die and its explosions are kept or dropped as one."""
    faces: list[int] = []
    dropped: set[int] = set()
    exploded: set[int] = set()
    dice: list[list[int]] = []
    for face in _faces(pool, draw):
        places: list[int] = []
        while True:
            while face in pool.reroll:
                dropped.add(len(faces))
                faces.append(face)
                face = draw(pool.sides) + 1
                if pool.once:
                    break
            places.append(len(faces))
            faces.append(face)
            if face not in pool.explodes or len(places) > limits.EXPLOSIONS:
                break
            exploded.add(places[-1])
            face = draw(pool.sides) + 1
        dice.append(places)

    was = {}
    if pool.fate:
        faces = list(map(pool.held, faces))
    elif pool.least > 1 or pool.most < pool.sides:
        for place, face in enumerate(faces):
            if place not in dropped and (held := pool.held(face)) != face:
                was[place], faces[place] = face, held
    if pool.keep < pool.count:
        for die in _left_out(pool, [sum(map(faces.__getitem__, places)) for places in dice]):
            dropped.update(dice[die])
    if not pool.target:
        total = sum(faces) - sum(map(faces.__getitem__, dropped))
        return total, Shown(faces, dropped, exploded, (), was)
    if pool.counts_each_throw:
        reached = {place for place, face in enumerate(faces) if face >= pool.target}
    else:
        reached = {die[-1] for die in dice if sum(map(faces.__getitem__, die)) >= pool.target}
    counted = reached - dropped
    return len(counted), Shown(faces, dropped, exploded, counted, was)
