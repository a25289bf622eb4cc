"""Writing a result out so that it can be checked by eye."""

from collections.abc import Callable

from rules.dice.pool import Pool
from rules.dice.rolling import Result, Shown
from rules.dice.tree import Brackets, Chain, Labeled, Negative, Node

_SIGNS = {"-": "−", "*": "×", "/": "÷", "<=": "≤", ">=": "≥"}


def spell(
    result: Result,
    kept: Callable[[int], str],
    dropped: Callable[[int], str],
    label: Callable[[str], str] = str,
) -> str:
    """The sum without its total, such as "[6 5 3 (1)] + 2". The caller marks each die."""
    pools = iter(result.pools)

    def dice(pool: Shown) -> str:
        was = pool.was or {}
        text = " ".join(
            (f"{was[place]}→" if place in was else "")
            + (dropped if place in pool.dropped else kept)(face)
            + "!" * (place in pool.exploded)
            + "✓" * (place in pool.counted)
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
            case Labeled():
                return f"{part(node.inner)} {label(node.label)}".rstrip()
            case Chain():
                text = part(node.first)
                if node is result.tree and result.compared is not None and " " in text:
                    text += f" = {result.compared}".replace("-", "−")
                return text + "".join(f" {_SIGNS.get(s, s)} {part(n)}" for s, n in node.rest)

    return part(result.tree)
