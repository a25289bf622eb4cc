"""Where encounters and characters are kept."""
