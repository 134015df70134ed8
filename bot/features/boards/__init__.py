"""The messages that show a match, and what a game must supply for them."""
