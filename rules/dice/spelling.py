"""Writing a result out so that it can be checked by eye."""

from collections.abc import Callable

from rules.dice.rolling import Result, Shown
from rules.dice.tree import Brackets, Chain, Negative, Node, Pool

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def spell(result: Result, kept: Callable[[int], str], dropped: Callable[[int], str]) -> str:
    """The sum without its total, such as "[6 5 3 (1)] + 2". The caller marks each die."""
    pools = iter(result.pools)

    def dice(pool: Shown) -> str:
        left_out = set(pool.dropped)
        text = " ".join(
            (dropped if place in left_out else kept)(face) + "!" * (place in pool.exploded)
            for place, face in enumerate(pool.faces)
        )
        return f"[{text}]" if len(pool.faces) > 1 else text

    def part(node: Node) -> str:
        match node:
            case int():
                return str(node)
            case Pool():
                return dice(next(pools))
            case Negative():
                return f"−{part(node.inner)}"
            case Brackets():
                return f"({part(node.inner)})"
            case Chain():
                first = part(node.first)
                return first + "".join(f" {_SIGNS[sign]} {part(n)}" for sign, n in node.rest)

    return part(result.tree)
