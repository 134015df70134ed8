"""Taking a member out of the reasons that admins typed, inside the caller's transaction."""

import re
from collections.abc import Iterable

from bot.core.db.sql import Sql

ERASED = "[deleted]"


def erase_from_reasons(sql: Sql, guild_id: int, user_id: int, names: Iterable[str]) -> None:
    """Their mention, their id, and each name as a whole word, with or without its emoji."""
    spellings = {
        " ".join(spelling.split())
        for name in names
        for spelling in (name, re.sub(r"^[\W_]+|[\W_]+$", "", name))
    }
    # One letter would take every "a" or "1" out of the log.
    words = sorted((each for each in spellings if len(each) > 1), key=len, reverse=True)
    by_id = rf"<@!?{user_id}>|(?<!\d){user_id}(?!\d)"
    by_name = (rf"(?<![^\W_]){re.escape(word)}(?![^\W_])" for word in words)
    # The mark itself is matched too, or a member called "deleted" would nest it.
    found = re.compile("|".join([re.escape(ERASED), by_id, *by_name]), re.IGNORECASE)
    for act_id, why in sql.all("SELECT id, why FROM acts WHERE guild_id = ?", guild_id):
        if (bare := found.sub(ERASED, why)) != why:
            sql.change("UPDATE acts SET why = ? WHERE id = ?", bare, act_id)
