"""Counting the ways in which a pool can make each total, in whole numbers.

A list of ways is indexed by total, from 0.
"""

from itertools import accumulate, pairwise
from math import comb
from operator import add, sub

from rules.dice.tree import Pool

# For exact odds, a die explodes at most this many times, and its next roll stands.
EXPLOSION_DEPTH = 9


def pool_ways(pool: Pool) -> dict[int, int]:
    if pool.keep == pool.count and not (pool.reroll or pool.explodes):
        return dict(enumerate(_plain_sum(pool.count, pool.sides), pool.count))
    die = _die(pool)
    if pool.keep == pool.count:
        ways = [1]
        for _ in range(pool.count):
            ways = _add_die(ways, die)
    elif pool.highest:
        ways = _highest(die, pool.count, pool.keep)
    else:
        ways = _highest(die[::-1], pool.count, pool.keep)[::-1]
    return {total: number for total, number in enumerate(ways) if number}


def _die(pool: Pool) -> list[int]:
    """One die, after its rerolls and explosions."""
    faces = [0] + [pool.sides + 1 if pool.once else 1] * pool.sides
    if pool.reroll:
        faces[pool.reroll] = 1 if pool.once else 0
    die = faces
    if pool.explodes:
        for _ in range(EXPLOSION_DEPTH):
            later = sum(die)
            die = [ways * later for ways in faces[:-1]] + [ways * faces[-1] for ways in die]
    return die


def _plain_sum(count: int, sides: int) -> list[int]:
    """The coefficients of P = ((1 − x^sides) / (1 − x))^count, from the lowest total up.

    Writing P′ in terms of P gives each coefficient from three earlier ones.
    """
    spread = count * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(spread):
        ways.append(
            (
                (k + count) * ways[-1]
                + (k + 1 - sides - count * sides) * ways[-sides]
                + (spread + sides - k) * ways[-sides - 1]
            )
            // (k + 1)
        )
    return ways[sides:]


def _add_die(ways: list[int], die: list[int]) -> list[int]:
    """Convolution by running sums: a die's weights change at only a few of its faces."""
    changes = [0] * (len(ways) + len(die))
    for face, (before, weight) in enumerate(pairwise([0, *die, 0])):
        if step := weight - before:
            scaled = ways if abs(step) == 1 else [abs(step) * number for number in ways]
            span = slice(face, face + len(ways))
            changes[span] = map(add if step > 0 else sub, changes[span], scaled)
    return list(accumulate(changes[:-1]))


def _highest(die: list[int], count: int, keep: int) -> list[int]:
    """Split by the face of the lowest kept die, and by how many dice beat that face."""
    ways = [0] * (keep * (len(die) - 1) + 1)
    drop, under = count - keep, 0
    for face, weight in enumerate(die):
        if not weight:
            continue
        # `others` counts the ways for the dice that do not beat the face, of which at most
        # `drop` may fall under it. `excess` is by how much the rest beat it (Horner's rule).
        others, too_many = (weight + under) ** drop, under ** (drop + 1)
        excess = [0]
        for tied in range(keep):
            others = others * (weight + under) - comb(drop + tied, drop) * too_many
            too_many *= weight
            if tied:
                excess = _add_die(excess, [0, *die[face + 1 :]])
            excess[0] += comb(count, keep - 1 - tied) * others
        span = slice(keep * face, keep * face + len(excess))
        ways[span] = map(add, ways[span], excess)
        under += weight
    return ways
