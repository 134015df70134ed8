"""The client, and all that a command or a button needs of Discord."""
