"""Tournaments, which pair their rounds, start their games and pay their prizes by themselves."""
