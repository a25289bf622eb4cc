"""What dice text is read into."""

import operator
from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct

from rules.dice import limits
from rules.errors import RuleError

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Pool(Struct, frozen=True):
    """Dice of one size. Each is rerolled, then exploded; then `keep` of them are added up."""

    text: str
    count: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False
    reroll: int = 0
    once: bool = False


class Negative(Struct, frozen=True):
    inner: "Node"


class Brackets(Struct, frozen=True):
    inner: "Node"


class Chain(Struct, frozen=True):
    """A sum or a product, worked from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


Node: TypeAlias = int | Pool | Negative | Brackets | Chain


def write(node: Node) -> str:
    """The plain spelling, which reads back as the same tree."""
    if isinstance(node, Pool):
        return node.text
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Chain):
        text = write(node.first)
        for sign, operand in node.rest:
            text += sign + write(operand)
        return text
    return f"-{write(node.inner)}" if isinstance(node, Negative) else f"({write(node.inner)})"


def pools(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Chain):
        yield from pools(node.first)
        for _, operand in node.rest:
            yield from pools(operand)
    elif not isinstance(node, int):
        yield from pools(node.inner)


def extremes(node: Node, explosions: int = limits.EXPLOSIONS) -> tuple[int, int]:
    """The lowest and highest totals. Refuses a tree that might overflow or divide by zero."""
    match node:
        case int():
            return node, node
        case Pool():
            barred = 0 if node.once else node.reroll
            low, high = 1 + (barred == 1), node.sides - (barred == node.sides)
            if node.explodes and high == node.sides:
                high *= explosions + 1
            return low * node.keep, high * node.keep
        case Brackets():
            return extremes(node.inner, explosions)
        case Negative():
            low, high = extremes(node.inner, explosions)
            return -high, -low
        case Chain():
            ends = extremes(node.first, explosions)
            for sign, operand in node.rest:
                ends = joined_extremes(ends, sign, extremes(operand, explosions))
            return ends


def joined_extremes(left: tuple[int, int], sign: str, right: tuple[int, int]) -> tuple[int, int]:
    if sign == "/" and right[0] <= 0 <= right[1]:
        raise RuleError("That could divide by zero. Divide by something that stays above 0.")
    corners = [OPERATIONS[sign](a, b) for a in left for b in right]
    if max(map(abs, corners)) > limits.TOTAL:
        raise RuleError(f"That could pass {limits.TOTAL:,}, the limit. Use smaller numbers.")
    return min(corners), max(corners)
