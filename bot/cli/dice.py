"""`boxcars roll` and `boxcars odds`."""

import sys
from fractions import Fraction
from itertools import accumulate

from rules.dice import EXPLOSION_DEPTH, Statistics, hints, roll, spell, statistics
from rules.text.wording import percent

MOST_ROWS = 40
LONGEST_BAR = 40
# In a long table, each tail that is less likely than this shares one row.
TAIL = Fraction(1, 2000)
_ASCII = str.maketrans({"−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "→": "->", "✓": "*"})


def show_roll(text: str) -> None:
    """A line for each result, ending in its total. Dropped dice are in parentheses."""
    rolled = roll(text)
    title = f"{rolled.expression} ({rolled.comment})" if rolled.comment else rolled.expression
    sums = []
    for result in rolled.results:
        dice = spell(result, kept=str, dropped="({})".format).translate(_ASCII)
        if result.compared is not None:
            sums.append(f"{dice}: {'success' if result.total else 'failure'}, {result.total}")
        else:
            sums.append(dice if dice == str(result.total) else f"{dice} = {result.total}")
    print(f"{title}:", *sums, sep="\n  " if len(sums) > 1 else " ")
    _show_hints(text)


def show_odds(text: str) -> None:
    odds = statistics(text)
    print(
        f"{odds.expression}: {odds.lowest} to {odds.highest}, mean {odds.mean:.2f}, "
        f"median {odds.median}, standard deviation {odds.deviation:.2f}"
    )
    if odds.rolls > 1:
        print(f"The {odds.rolls} rolls are added up.")
    elif odds.compares:
        print(f"Success: {percent(odds.chance([1]), 2)}")
    if odds.cut_off:
        print(f"A die is followed through {EXPLOSION_DEPTH} explosions at most.")
    rows = [
        (
            str(totals[0]) if len(totals) == 1 else f"{totals[0]} to {totals[-1]}",
            odds.chance(totals),
        )
        for totals in _rows(odds)
    ]
    width = max(len("total"), *(len(label) for label, _ in rows))
    likeliest = max(chance for _, chance in rows)
    print(f"{'total':>{width}}   chance  at least")
    at_least = Fraction(1)
    for label, chance in rows:
        bar = "#" * round(LONGEST_BAR * chance / likeliest)
        print(
            f"{label:>{width}}  {percent(chance, 2):>7}  {percent(at_least, 2):>8}  {bar}".rstrip()
        )
        at_least -= chance
    _show_hints(text)


def _show_hints(text: str) -> None:
    """On standard error, so that a script still finds the total at the end of the output."""
    sys.stdout.flush()
    for hint in hints(text):
        print(hint, file=sys.stderr)


def _rows(odds: Statistics) -> list[list[int]]:
    """The totals that share each row: one apiece, unless there are too many for a screen."""
    totals = list(odds.totals)
    if len(totals) <= MOST_ROWS:
        return [[total] for total in totals]
    low = _tail(odds, totals)
    high = len(totals) - _tail(odds, totals[::-1])
    step = -((low - high) // MOST_ROWS)
    middle = [totals[start : min(start + step, high)] for start in range(low, high, step)]
    return [row for row in (totals[:low], *middle, totals[high:]) if row]


def _tail(odds: Statistics, totals: list[int]) -> int:
    running = accumulate(odds.ways[total] for total in totals)
    return next(count for count, so_far in enumerate(running) if so_far >= TAIL * odds.every)
