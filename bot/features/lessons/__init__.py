"""A first lesson in each game: a few small positions, each with one move to make."""
