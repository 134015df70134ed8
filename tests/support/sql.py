"""Reaching past the bot into its database file."""

import sqlite3
from contextlib import closing


def query(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def copy(path, to):
    query(path, "VACUUM INTO ?", str(to))
    return to


def unguarded(path):
    """Without the triggers that would refuse a corruption."""
    for (name,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        query(path, f"DROP TRIGGER {name}")
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())
