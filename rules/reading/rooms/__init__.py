"""A module's numbered rooms, as authors print them.

headings   the lines that begin a room, told apart from lists and counts
mentions   monsters that a room's prose names, with no stat block
reader     each room's blocks and mentions become its fight
    fights     the way in, which takes text with no rooms for one fight
"""

from rules.reading.rooms.fights import fights_in
from rules.reading.rooms.reader import Module, read_module

__all__ = ["Module", "fights_in", "read_module"]
