"""`/games`."""
