"""A module's numbered rooms, as authors print them.

headings   the lines that begin a room, told apart from lists and counts
mentions   monsters that a room's prose names, with no stat block
reader     each room's blocks and mentions become its fight
"""

from rules.reading.rooms.reader import Module, read_module

__all__ = ["Module", "read_module"]
