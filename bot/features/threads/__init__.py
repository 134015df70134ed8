"""What follows a game in a thread: its result in the parent channel, and archiving."""
