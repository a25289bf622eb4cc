"""The chance of each total."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import accumulate

from cogs.shared.charts.canvas import (
    COLORS,
    PLOT_BOTTOM,
    QUIET,
    RIGHT,
    WIDTH,
    Canvas,
    height_of,
    round_steps,
    width_of,
)

_COLUMNS = 120
_TAIL = 0.00005
_FEW = 40


def histogram(title: str, weights: Mapping[int, float]) -> bytes:
    """A column for each total. A note says when totals share a column or rare ones are left out."""
    whole = sum(weights.values())
    shown = _without_tails(weights, whole)
    low, high = shown[0], shown[-1]
    # Totals such as 30, 40 and 50 stand side by side.
    stride = reduce(math.gcd, (total - low for total in shown)) or 1
    places = (high - low) // stride + 1
    group = next(step for step in round_steps() if places <= step * _COLUMNS)
    columns = defaultdict[int, float](float)
    for total in shown:
        columns[(total - low) // stride // group] += weights[total] / whole

    notes = [f"Each bar is {group:,} totals."] if group > 1 else []
    if len(shown) < len(weights):
        notes.append("Rarest 0.01% left out.")
    canvas = Canvas(title, PLOT_BOTTOM + (48 if notes else 30))
    canvas.text((WIDTH / 2, PLOT_BOTTOM + 34), " ".join(notes), "mm", QUIET, 12)

    tallest = 100 * max(columns.values())
    step = next(step / 100 for step in round_steps() if 5 * step / 100 >= tallest - 1e-9)
    steps = max(math.ceil(tallest / step - 1e-9), 1)
    left = canvas.percent_axis(step, steps)
    width = min((RIGHT - left) / (max(columns) + 1), 56)
    left += (RIGHT - left - width * (max(columns) + 1)) / 2
    inset = width * 0.08 if width > 4 else 0
    for place, chance in columns.items():
        x, top = left + width * place, height_of(100 * chance / (step * steps))
        canvas.box((x + inset, top), (x + width - inset, PLOT_BOTTOM), COLORS[0])

    unit = width / group / stride
    room = max(width_of(_written(low)), width_of(_written(high))) + 8
    every = stride * next(step for step in round_steps() if step * stride * unit >= room)
    first = low + -low % every if low % stride == 0 else low
    totals = range(first, high + 1, every) or [low]
    canvas.bottom_axis([(left + (t - low + stride / 2) * unit, _written(t)) for t in totals])
    return canvas.png()


def _without_tails(weights: Mapping[int, float], whole: float) -> list[int]:
    """Drop ends too rare to see, which would squeeze 100d6 into a spike."""

    def rare(totals: Iterable[int]) -> int:
        running = accumulate(weights[total] / whole for total in totals)
        return next(count for count, tail in enumerate(running) if tail > _TAIL)

    totals = sorted(weights)
    if len(totals) <= _FEW:
        return totals
    return totals[rare(totals) : len(totals) - rare(reversed(totals))]


def _written(total: int) -> str:
    return f"{total:,}".replace("-", "−")
