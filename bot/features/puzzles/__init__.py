"""The daily puzzle: one Blockade position for everyone, played against the best defence."""
