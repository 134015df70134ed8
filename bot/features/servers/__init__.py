"""A server's name, and the settings that features declare."""
