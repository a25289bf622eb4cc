"""Two chances and a word for each of many things, a line to each."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.shared.charts.canvas import COLORS, GRID, MARGIN, QUIET, RIGHT, Canvas, fitted
from rules.text.wording import percent

_TOP = 58
_ROW = 18
_SIZE = 12
_COLUMNS = (122, 168, 222)
_BAR = 40


class Pair(NamedTuple):
    label: str
    chances: tuple[float, float]
    word: str


def pair_chart(title: str, headings: tuple[str, str, str], pairs: Sequence[Pair]) -> bytes:
    canvas = Canvas(title, _TOP + _ROW * len(pairs))
    for x, heading in zip(_COLUMNS, headings, strict=True):
        canvas.text((x, _TOP - _ROW), heading, color=QUIET, size=_SIZE)
    for row, (label, chances, word) in enumerate(pairs):
        y = _TOP + _ROW * row
        canvas.text((MARGIN, y), fitted(label, _COLUMNS[0] - MARGIN - 6, _SIZE), size=_SIZE)
        for x, chance, color in zip(_COLUMNS, chances, COLORS, strict=False):
            canvas.text((x, y - 2), percent(chance, 0), size=_SIZE - 1)
            canvas.box((x, y + 4), (x + _BAR, y + 7), GRID)
            if chance:
                canvas.box((x, y + 4), (x + max(1, chance * _BAR), y + 7), color)
        canvas.text((_COLUMNS[2], y), fitted(word, RIGHT - _COLUMNS[2], _SIZE), size=_SIZE)
    return canvas.png()
