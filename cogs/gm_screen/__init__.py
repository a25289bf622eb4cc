"""The GM's private screen: the true numbers, and buttons to correct anything."""
