"""The commands' options, and what they suggest."""
