"""Ending a season: its trophies, its podiums and a reset of crowns."""
