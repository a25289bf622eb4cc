"""A module's numbered rooms, as authors print them.

headings   the lines that begin a room, told apart from lists and counts
mentions   monsters that a room's prose names, with no stat block
occupants  one room's blocks and mentions become its fight
reader     the whole module: its title, its rooms, and monsters printed once for several
fights     the way in, which takes text with no rooms for one fight
"""

from rules.reading.rooms.fights import fights_in
from rules.reading.rooms.reader import Module, read_module

__all__ = ["Module", "fights_in", "read_module"]
