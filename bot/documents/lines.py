"""A line of print."""

from typing import NamedTuple


class Line(NamedTuple):
    """Measured in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    height: float
    bold: int
    """How many of its first characters are."""
    is_after_a_gutter: bool = False
    """The PDF has it on one line with the text of the column to its left."""
