"""Recomputing all that is stored, for `chalkyard audit` and `export`."""
