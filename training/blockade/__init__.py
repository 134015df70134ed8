"""Fits the numbers in bot/computer/blockade/weights.json."""
