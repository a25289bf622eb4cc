"""What one viewer may know of an encounter."""
