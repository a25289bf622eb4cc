"""Discord in, Discord out: one module for each family of commands."""
