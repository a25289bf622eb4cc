"""Every way in which a piece of the rules can turn out, found by giving it every total."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from rules.dice import Dice, Throw, distribution

T = TypeVar("T")


class _UnscriptedError(Exception):
    """Dice were asked for, past the end of the script."""


class _Script:
    def __init__(self, totals: tuple[int, ...]) -> None:
        self._totals = iter(totals)

    def throw(self, expression: str) -> Throw:
        for total in self._totals:
            return Throw(expression, total)
        raise _UnscriptedError(expression)


def outcomes(
    play: Callable[[Dice], T], chances: Callable[[str], Mapping[int, Fraction]] = distribution
) -> Iterator[tuple[T, Fraction]]:
    """What `play` gives for each run of totals that it can throw, and the chance of that run."""
    scripts: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
    while scripts:
        totals, chance = scripts.pop()
        try:
            result = play(_Script(totals))
        except _UnscriptedError as asked:
            scripts += [((*totals, t), chance * p) for t, p in chances(asked.args[0]).items()]
        else:
            yield result, chance
