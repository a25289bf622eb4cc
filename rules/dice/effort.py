"""How long exact odds would take, judged before any of the work is done."""

from math import log2

from msgspec import Struct

from rules.dice.counting import EXPLOSION_DEPTH
from rules.dice.pool import Pool
from rules.dice.tree import Chain, Node, extremes, joined_extremes


class _Effort(Struct, frozen=True):
    totals: int
    bits: float
    nanoseconds: float


def seconds(tree: Node) -> float:
    """A rough figure for one core, fitted to timings and doubled for a busy machine."""
    effort = _effort(tree)
    fractions = effort.totals * (2500 + 4 * effort.bits + effort.bits**2 / 300)
    return (effort.nanoseconds + fractions) / 1e9


def _effort(node: Node) -> _Effort:
    if isinstance(node, int):
        return _Effort(1, 0, 0)
    if isinstance(node, Pool):
        return _pool(node)
    if not isinstance(node, Chain):
        return _effort(node.inner)
    left, ends = _effort(node.first), extremes(node.first, EXPLOSION_DEPTH)
    for sign, operand in node.rest:
        right = _effort(operand)
        ends = joined_extremes(ends, sign, extremes(operand, EXPLOSION_DEPTH))
        pairs, bits = left.totals * right.totals, left.bits + right.bits
        work = pairs * (200 + bits / 10 + left.bits * right.bits / 600) + 200 * left.totals
        totals = min(pairs, ends[1] - ends[0] + 1)
        left = _Effort(totals, bits, left.nanoseconds + right.nanoseconds + work)
    return left


def _pool(pool: Pool) -> _Effort:
    rolls = EXPLOSION_DEPTH + 1 if pool.explodes else 1
    faces = pool.sides * rolls
    bits = pool.count * rolls * log2(pool.sides) * (2 if pool.once else 1)
    changes = rolls * (4 if pool.reroll else 2)
    if pool.target:
        faces = changes = rolls + 1
    elif pool.least > 1 or pool.most < pool.sides:
        changes = faces if pool.explodes else changes + 4
    elif pool.explodes and pool.explodes.start < pool.sides:
        changes = faces
    totals = pool.keep * (faces - 1) + 1
    step = (changes * (2 if pool.once or pool.explodes else 1) + 1) * (50 + bits / 25)
    if pool.keep < pool.count:
        adding = (pool.keep - 1) * (totals / 4 * step + faces * 100 + 3000)
        work = faces * (adding + 3000 + pool.keep * bits**2 / 800)
    elif not (pool.plain or pool.fate):
        work = pool.count * totals / 2 * step
    else:
        work = totals * (600 + bits / 2)
    if pool.target or pool.least > 1 or pool.most < pool.sides:
        work += pool.sides * (1500 + 300 * rolls**2)
    return _Effort(totals, bits, work)
