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
    """Without the triggers and indexes that would refuse a corruption."""
    guards = "type = 'trigger' OR type = 'index' AND name LIKE 'one%'"
    for kind, name in query(path, f"SELECT type, name FROM sqlite_master WHERE {guards}"):
        query(path, f"DROP {kind} {name}")
    return path
