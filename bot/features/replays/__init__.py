"""`/replay`: a game as an animation."""
