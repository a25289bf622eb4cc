"""Text as people type it, save it and read it."""
