"""Taking a turn back, if the other people in the game allow it."""
