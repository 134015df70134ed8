"""The messages that notify a match's players."""
