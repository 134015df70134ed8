"""Why an operation of the store did not happen. None of them leaves anything half done."""


class CannotOpen(Exception):
    """The database cannot be used. The message is a sentence for the operator."""


class Unavailable(Exception):
    """The disk is full, the database is locked, or the like."""
