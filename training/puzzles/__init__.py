"""Makes the daily puzzles of Blockade: `python -m training.puzzles`."""
