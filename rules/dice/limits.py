"""The sizes that a roll is held to."""

CHARACTERS = 500
BRACKETS = 20
REPEATS = 20
DICE = 1_000
THROWS = 6_000
SIDES = 10_000
NUMBER = 1_000_000_000
TOTAL = 1_000_000_000_000

# The stop gives every roll a highest total, and a greatest cost.
EXPLOSIONS = 100
