"""Reaching past the bot into its database file."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.app import open_core

FORMATS = Path(__file__).parents[1] / "cli" / "formats"


def query(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def copy(path, to):
    query(path, "VACUUM INTO ?", str(to))
    return to


def unguarded(path):
    """Without the triggers that would refuse a corruption."""
    triggers = query(path, "SELECT name FROM sqlite_master WHERE type = 'trigger'")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("".join(f"DROP TRIGGER {name};" for (name,) in triggers))
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def old_file(path, version, ids):
    """A database as the release of that format left it, with some of Discord's ids replaced."""
    script = (FORMATS / f"{version}.sql").read_text("utf-8")
    with closing(sqlite3.connect(path)) as old:
        old.executescript(re.sub(r"\d{19}", lambda id: str(ids.get(int(id[0]), id[0])), script))
    return path


async def opened(path):
    """The bot without Discord, at the time 0."""
    return await open_core(path, lambda: 0)


def all_are_present(path):
    """So that no ready check comes between a last Join and its game, however long they waited."""
    query(path, "UPDATE entrants SET seen_at = NULL")
    query(path, "UPDATE matches SET version = version + 1 WHERE status = 'open'")
