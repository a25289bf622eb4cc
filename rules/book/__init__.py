"""What a rule book lists: classes, gear, powers, monsters, rooms and rule sets."""
