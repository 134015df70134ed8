"""Playing on against the computer from a position in a review. It counts for nothing."""
