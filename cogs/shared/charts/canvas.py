"""What all charts share. Lengths are in the pixels of a phone that shows the chart 280 wide."""

import io
import itertools
import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

WIDTH = 280
MARGIN = 12
RIGHT = WIDTH - MARGIN
PLOT_TOP = 44
PLOT_BOTTOM = 140

# A chart brings its own background, so it reads the same in Discord's dark and light themes.
BACKGROUND = "#1e1f24"
GRID = "#41444d"
TEXT = "#f2f3f5"
QUIET = "#c0c4cc"
# Okabe and Ito's colors for color-blind readers, with white in place of their black.
COLORS = ("#56b4e9", "#e69f00", "#009e73", "#ffffff", "#cc79a7", "#f0e442", "#d55e00", "#0072b2")

# Pillow draws jagged lines, so everything is drawn at twice the saved size and then halved.
_SCALE = 4

Point = tuple[float, float]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
    return ImageFont.truetype(str(path), size * _SCALE)


def width_of(text: str, size: int = 13) -> float:
    return _font(size).getlength(text) / _SCALE


@lru_cache(maxsize=4096)
def _drawable(letter: str) -> str:
    """The font has Latin, Greek and Cyrillic. Other scripts are spelled in Latin letters."""
    missing, drawn = (bytes(_font(13).getmask(each)) for each in ("\U0010ffff", letter))
    return anyascii(letter) if drawn == missing else letter


def fitted(text: str, room: float, size: int = 13) -> str:
    """One line that fits. The middle goes, since the end tells Goblin 1 from Goblin 2."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    whole = text = "".join(map(_drawable, text))
    length = min(len(whole), 120)
    while length and width_of(text, size) > room:
        length -= 1
        tail = length // 3
        text = f"{whole[: length - tail].rstrip()}…{whole[len(whole) - tail :].lstrip()}"
    return text


def round_steps() -> Iterator[int]:
    """1, 2, 5, 10, 20, 50 and so on."""
    return (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))


class Canvas:
    def __init__(self, title: str, height: float) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, round(height) * _SCALE), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image)
        size = 16 if width_of(fitted(title, math.inf), 16) <= RIGHT - MARGIN else 14
        self.text((MARGIN, 19), fitted(title, RIGHT - MARGIN, size), size=size)

    def text(
        self, at: Point, text: str, anchor: str = "lm", color: str = TEXT, size: int = 13
    ) -> None:
        self._draw.text((at[0] * _SCALE, at[1] * _SCALE), text, color, _font(size), anchor)

    def line(self, points: Iterable[Point], color: str, width: float) -> None:
        self._draw.line(_scaled(points), color, round(width * _SCALE), joint="curve")

    def polygon(self, points: Iterable[Point], color: str) -> None:
        self._draw.polygon(_scaled(points), color)

    def box(self, corner: Point, opposite: Point, color: str) -> None:
        self._draw.rectangle(_scaled([corner, opposite]), color)

    def percent_axis(self, step: float, steps: int) -> float:
        """Grid lines from 0% up, `step` points apart. Returns where the plot begins."""
        labels = [f"{step * number:g}%" for number in range(steps + 1)]
        left = MARGIN + max(map(width_of, labels)) + 6
        for number, label in enumerate(labels):
            y = height_of(number / steps)
            self.line([(left, y), (RIGHT, y)], GRID, 1)
            self.text((left - 6, y), label, "rm", QUIET)
        return left

    def bottom_axis(self, labels: Sequence[tuple[float, str]]) -> None:
        """Labels under their places, nudged in at the edge and left out where they would touch."""
        taken = 0.0
        for x, label in labels:
            half = width_of(label) / 2
            middle = min(max(x, half + 4), WIDTH - half - 4)
            if middle - half >= taken:
                self.line([(x, PLOT_BOTTOM), (x, PLOT_BOTTOM + 4)], QUIET, 1)
                self.text((middle, PLOT_BOTTOM + 14), label, "mm", QUIET)
                taken = middle + half + 4

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(2).save(file, "PNG", compress_level=3)
        return file.getvalue()


def height_of(share: float) -> float:
    """Where a share of the plot's full height lies."""
    return PLOT_BOTTOM - min(max(share, 0), 1) * (PLOT_BOTTOM - PLOT_TOP)


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
