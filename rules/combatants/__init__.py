"""One combatant: what is recorded, and what follows from it."""
