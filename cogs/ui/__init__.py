"""What the cogs share: options, wording, buttons and replies."""
