"""Offering a game, joining it and starting it."""
