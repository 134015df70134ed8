"""The computer's turns, and its hints."""
