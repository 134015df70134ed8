"""`/preferences`: a member's language, where they are told of a turn, and when they sleep."""
