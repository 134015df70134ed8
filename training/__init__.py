"""The scripts that make what ships with the computer: its weights, and the daily puzzles."""
