"""Making a backup fit to play on, beside the database that it replaces."""
