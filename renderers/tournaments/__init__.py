"""Pictures of a tournament: its table, its bracket and its podium."""
