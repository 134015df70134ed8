"""Blockade in words, buttons and scenes."""
