"""Going through a finished game for two, to see where it was won and lost."""
