"""Counting the ways in which a pool can make each total, in whole numbers.

A list of ways is indexed by total, from 0.
"""

from itertools import accumulate, pairwise, zip_longest
from math import comb
from operator import add, sub

from rules.dice.pool import Pool

# For exact odds, a die explodes at most this many times, and its next roll stands.
EXPLOSION_DEPTH = 9


def pool_ways(pool: Pool) -> dict[int, int]:
    if pool.keep == pool.count and (pool.plain or pool.fate):
        return dict(enumerate(_plain_sum(pool.count, pool.sides), pool.count * pool.held(1)))
    die = _die(pool)
    if pool.keep == pool.count:
        ways = [1]
        for _ in range(pool.count):
            ways = _add_die(ways, die)
    elif pool.highest:
        ways = _highest(die, pool.count, pool.keep)
    else:
        ways = _highest(die[::-1], pool.count, pool.keep)[::-1]
    lowest = -pool.keep if pool.fate else 0
    return {total: number for total, number in enumerate(ways, lowest) if number}


def _die(pool: Pool) -> list[int]:
    """One die, after all its modifiers. A Fate die is counted from −1."""
    if pool.fate:
        return [1, 1, 1]
    stands, goes_on = ([0] * (pool.worth(pool.sides) + 1) for _ in range(2))
    for face in range(1, pool.sides + 1):
        ways = int(face not in pool.reroll)
        if pool.once:
            ways = ways * pool.sides + len(pool.reroll)
        (goes_on if face in pool.explodes else stands)[pool.worth(face)] += ways
    die = list(map(add, stands, goes_on))
    if pool.explodes:
        for _ in range(EXPLOSION_DEPTH):
            later = sum(die)
            die = [
                a * later + b for a, b in zip_longest(stands, _add_die(die, goes_on), fillvalue=0)
            ]
    if pool.target and not pool.counts_each_throw:
        return [sum(die[: pool.target]), sum(die[pool.target :])]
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
