"""What each action does to the working copy of an encounter."""
