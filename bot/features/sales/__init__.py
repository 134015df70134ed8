"""Season Sales in words, buttons and scenes."""
