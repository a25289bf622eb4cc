"""What a rule book lists: classes, gear, monsters and rule sets."""
