"""Everything that only words or draws."""
