"""`/privacy`: a copy of a member's data, and its deletion."""
