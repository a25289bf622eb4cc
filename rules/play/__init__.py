"""An encounter, the actions that change it, and the events that tell of them."""
