"""The sizes past which an encounter refuses to grow."""

COMBATANTS = 200
NAME = 64
NOTE = 200
FILE_BYTES = 1_000_000
LEVEL = 40
HIT_DICE = 100
HIT_POINTS = 99_999
ATTACKS = 20
EFFECTS = 20
WOUNDS = 110
