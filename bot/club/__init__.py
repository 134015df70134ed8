"""What a server keeps beyond its games, as plain values and arithmetic."""
