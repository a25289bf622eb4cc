"""What goes on while people are away: monsters that play themselves, orders and deadlines."""
