"""The chance of each total."""

import math
from collections import defaultdict
from collections.abc import Mapping

from cogs.messages.charts.canvas import (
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


def histogram(title: str, chances: Mapping[int, float]) -> bytes:
    """A column for each total. A note says when totals share a column or rare ones are left out."""
    shown = _without_tails(chances)
    low, high = min(shown), max(shown)
    # Totals such as 30, 40 and 50 stand side by side.
    stride = math.gcd(*(total - low for total in shown)) or 1
    places = (high - low) // stride + 1
    group = next(step for step in round_steps() if places <= step * _COLUMNS)
    columns = defaultdict[int, float](float)
    for total, chance in shown.items():
        columns[(total - low) // stride // group] += chance

    notes = [f"Each bar is {group:,} totals."] if group > 1 else []
    if len(shown) < len(chances):
        notes.append("The rarest 0.01% is left out.")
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


def _without_tails(chances: Mapping[int, float]) -> dict[int, float]:
    """Drop ends too rare to see, which would squeeze 100d6 into a spike."""
    shown = {total: float(chances[total]) for total in sorted(chances)}
    if len(shown) > _FEW:
        for totals in list(shown), list(reversed(shown)):
            tail = 0.0
            for total in totals:
                tail += shown[total]
                if tail > _TAIL or len(shown) == 1:
                    break
                del shown[total]
    return shown


def _written(total: int) -> str:
    return f"{total:,}".replace("-", "−")
