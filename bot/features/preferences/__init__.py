"""`/preferences`: where a member is told of a turn, and when they sleep."""
