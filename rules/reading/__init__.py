"""From what people type or paste to monsters, characters and a module's rooms."""
