"""Scenes in, PNG bytes out."""
