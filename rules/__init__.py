"""The game itself, with no knowledge of Discord or databases."""
