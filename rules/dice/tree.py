"""What dice text is read into."""

import operator
from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct

from rules.dice import limits
from rules.dice.pool import Pool
from rules.errors import RuleError

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "<": lambda a, b: int(a < b),
    "<=": lambda a, b: int(a <= b),
    ">": lambda a, b: int(a > b),
    ">=": lambda a, b: int(a >= b),
    "=": lambda a, b: int(a == b),
}


class Negative(Struct, frozen=True):
    inner: "Node"


class Brackets(Struct, frozen=True):
    inner: "Node"


class Labeled(Struct, frozen=True):
    inner: "Node"
    label: str


class Chain(Struct, frozen=True):
    """A sum or a product, worked from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Comparison(Chain, frozen=True):
    """Two sums, worth 1 if the sign between them holds and 0 if not."""


Node: TypeAlias = int | Pool | Negative | Brackets | Labeled | Chain


def write(node: Node) -> str:
    """The plain spelling, which reads back as the same tree."""
    if isinstance(node, Pool):
        return node.text
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Chain):
        text = write(node.first)
        for sign, operand in node.rest:
            # Without the space, "1d6! >4" would read back as a die that explodes on 5 and 6.
            if sign[0] in "<=>" and text[-1] == "!":
                text += " "
            text += sign + write(operand)
        return text
    if isinstance(node, Labeled):
        return f"{write(node.inner)}[{node.label}]"
    return f"-{write(node.inner)}" if isinstance(node, Negative) else f"({write(node.inner)})"


def unlabeled(node: Node) -> Node:
    match node:
        case Labeled():
            return unlabeled(node.inner)
        case Negative() | Brackets():
            return type(node)(unlabeled(node.inner))
        case Chain():
            rest = tuple((sign, unlabeled(operand)) for sign, operand in node.rest)
            return type(node)(unlabeled(node.first), rest)
    return node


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
            return node.extremes(explosions)
        case Brackets() | Labeled():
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
    if sign == "=":
        return int(len({*left, *right}) == 1), int(left[0] <= right[1] and right[0] <= left[1])
    corners = [OPERATIONS[sign](a, b) for a in left for b in right]
    if max(map(abs, corners)) > limits.TOTAL:
        raise RuleError(f"That could pass {limits.TOTAL:,}, the limit. Use smaller numbers.")
    return min(corners), max(corners)
