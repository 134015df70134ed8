"""Who people are, and what they are called."""
