"""One blow: the roll to hit, and the damage."""
