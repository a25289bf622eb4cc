"""Monsters as old-school books print them.

Text is read in steps, a module to each:

    markup     typography and Markdown are taken out
    tables     rows under a header become entries; the text between them goes on
    scan       labeled fields are found (`labels`), each as far as its value goes (`extent`)
    runs       fields that stand close together are gathered
    blocks     a run with a name before it (`headings`) is an `entry`; the rest is description
    band       each field gives a value and any doubt (`notes`), and `powers` reads the words
    receipt    a monster is written out again
"""

from rules.reading.statblock.plurals import plural, singular
from rules.reading.statblock.reader import Reading, Unread, read
from rules.reading.statblock.receipt import (
    all_powers,
    class_and_saves,
    describe,
    stat_line,
    title,
)

__all__ = [
    "Reading",
    "Unread",
    "all_powers",
    "class_and_saves",
    "describe",
    "plural",
    "read",
    "singular",
    "stat_line",
    "title",
]
