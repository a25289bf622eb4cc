"""The words that a power's line is made of: saves, kinds of harm, and kinds of creature."""

import re
from typing import Literal, get_args

from rules.book.classes import CLASSES

Against = Literal["poison", "wands", "paralysis", "breath", "spells"]
SAVES: tuple[Against, ...] = get_args(Against)
"""In the order in which a sheet gives five saves."""

OWN_HP = "own hp"
"""In place of dice: as much damage as the user has hit points left."""

KINDS = (
    *("fire", "cold", "lightning", "acid", "poison", "gas", "steam", "sound", "force", "holy"),
    *("sleep", "charm", "hold", "paralysis", "petrification", "drain", "fear", "disease"),
    *("gaze", "curse", "blindness", "madness"),
)
"""What a power can be of."""
SPELLS, WEAPONS, EVERYTHING = "spells", "weapons", "everything"
BLADES, SILVER, MISSILES, SUMMONED = "blades", "silver", "normal missiles", "enchanted attackers"
BLUNT, ARROWS = "blunt weapons", "arrows"
BREATHS = tuple(f"{kind} breath" for kind in ("fire", "cold", "lightning", "acid", "gas"))
SOURCES = (
    *(SPELLS, "wands", WEAPONS, BLADES, BLUNT, SILVER, MISSILES, ARROWS, SUMMONED, EVERYTHING),
    *("normal fire", *BREATHS),
)
"""What harm can come by. These can be resisted, as the kinds can."""

UNDEAD, PERSON, ENCHANTED, CASTER = "undead", "person", "enchanted", "spellcaster"
MARKS = (UNDEAD, ENCHANTED, "animal", "snake", "construct", "beast", "horror")
"""What a line can say that a creature is. None of them is a person."""
NATURES = {
    **{mark if mark in (UNDEAD, ENCHANTED) else f"{mark}s": mark for mark in MARKS},
    "persons": PERSON,
    "spellcasters": CASTER,
    **{re.sub("mans$", "men", re.sub("f$", "ve", name) + "s"): name for name in CLASSES},
}
"""Whom a power may be kept to or kept from, by the plural that a line uses."""

FATES = {
    "dies": "dead",
    "petrified": "petrified",
    "vanquished": "vanquished",
    "flees": "fled",
    "surrenders": "surrendered",
}
TIMES = {"double": 2, "triple": 3, "quadruple": 4, "quintuple": 5}
