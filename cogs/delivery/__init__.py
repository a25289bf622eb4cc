"""Getting answers and boards to Discord."""
