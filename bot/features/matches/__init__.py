"""A challenge and the game that it becomes: storing, loading and settling it."""
