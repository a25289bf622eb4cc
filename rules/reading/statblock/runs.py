"""The name under which the reader of rooms imports `headings.SENTENCE`."""

from rules.reading.statblock.headings import SENTENCE

__all__ = ["SENTENCE"]
