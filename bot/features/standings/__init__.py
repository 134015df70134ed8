"""Ratings, `/leaderboard` and `/profile`."""
