"""From what a GM types or pastes to monsters."""
