"""`boxcars roll` and `boxcars odds`."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from rules.dice import EXPLOSION_DEPTH, roll, spell, statistics
from rules.text.wording import percent

MOST_ROWS = 40
LONGEST_BAR = 40
# In a long table, each tail that is less likely than this shares one row.
TAIL = Fraction(1, 2000)


def show_roll(text: str) -> None:
    """A line for each result, ending in its total. Dropped dice are in parentheses."""
    rolled = roll(text)
    title = f"{rolled.expression} ({rolled.comment})" if rolled.comment else rolled.expression
    sums = []
    for result in rolled.results:
        dice = spell(result, kept=str, dropped="({})".format).translate(str.maketrans("−×÷", "-*/"))
        sums.append(dice if dice == str(result.total) else f"{dice} = {result.total}")
    print(f"{title}:", *sums, sep="\n  " if len(sums) > 1 else " ")


def show_odds(text: str) -> None:
    odds = statistics(text)
    print(
        f"{odds.expression}: {odds.lowest} to {odds.highest}, mean {odds.mean:.2f}, "
        f"median {odds.median}, standard deviation {odds.deviation:.2f}"
    )
    if odds.cut_off:
        print(f"A die is followed through {EXPLOSION_DEPTH} explosions at most.")
    rows = [
        (
            str(totals[0]) if len(totals) == 1 else f"{totals[0]} to {totals[-1]}",
            sum((odds.chances[total] for total in totals), Fraction()),
        )
        for totals in _rows(odds.chances)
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


def _rows(chances: Mapping[int, Fraction]) -> list[list[int]]:
    """The totals that share each row: one apiece, unless there are too many for a screen."""
    totals = list(chances)
    if len(totals) <= MOST_ROWS:
        return [[total] for total in totals]
    low = _tail([chances[total] for total in totals])
    high = len(totals) - _tail([chances[total] for total in reversed(totals)])
    step = -((low - high) // MOST_ROWS)
    middle = [totals[start : min(start + step, high)] for start in range(low, high, step)]
    return [row for row in (totals[:low], *middle, totals[high:]) if row]


def _tail(chances: list[Fraction]) -> int:
    return next(count for count, so_far in enumerate(accumulate(chances)) if so_far >= TAIL)
