"""What a button or a command does, where it takes more than one call."""
