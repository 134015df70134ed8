"""A user's preferences. They have a row once they have set one."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from bot.core.db.sql import Sql, assignments, marks
from bot.core.events import emit
from bot.features.preferences.model import SLEEP_SET, Notify, Preferences


def stored_preferences(sql: Sql, user_id: int | None) -> Preferences | None:
    if not (row := sql.first("SELECT * FROM preferences WHERE user_id = ?", user_id)):
        return None
    found = Preferences(*tuple(row)[1:])
    notify = found.notify and Notify(found.notify)
    return replace(found, notify=notify, dm_refused=bool(found.dm_refused))


def preferences_of(sql: Sql, user_id: int | None) -> Preferences:
    return stored_preferences(sql, user_id) or Preferences()


def change_preferences(sql: Sql, user_id: int, given: Mapping[str, Any]) -> Preferences:
    old = preferences_of(sql, user_id)
    new = replace(old, dm_refused=old.dm_refused and "notify" not in given, **given)
    new.check()
    values = (user_id, *asdict(new).values())
    sql.change(f"REPLACE INTO preferences VALUES ({marks(values)})", *values)
    if new.sleep and new.sleep != old.sleep:
        emit(sql, SLEEP_SET, user_id)
    return new


def note_dms(sql: Sql, /, user_id: int, **columns: int) -> None:
    """What the bot has learned by sending a DM."""
    statement = f"UPDATE preferences SET {assignments(columns)} WHERE user_id = ?"
    sql.change(statement, *columns.values(), user_id)


def forget_preferences(sql: Sql, user_id: int) -> bool:
    sql.change("DELETE FROM events WHERE kind = ? AND subject = ?", SLEEP_SET, user_id)
    return bool(sql.change("DELETE FROM preferences WHERE user_id = ?", user_id))
