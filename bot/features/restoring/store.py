"""Comparing a backup with the database that it is to replace.

A number may mean something else in each, after an earlier restore. So a row counts as the same only
if more than its number matches.
"""

from collections.abc import Iterator

from bot.core.db.sql import Row, Sql
from bot.features.matches.store.writing import mark_changed
from bot.features.members.store import fingerprint, member_row
from bot.features.privacy.store import EVERYWHERE
from bot.features.restoring.model import Deletions, Play
from bot.features.tournaments.store.reading import UNFINISHED

_MATCH = "id, guild_id, created_at"
_TRANSFER = "id, key, amount, at"
_PROGRESS = "status, prompt, (SELECT count(*) FROM actions WHERE match_id = matches.id)"
_SHOWN = "SELECT digest FROM posts WHERE match_id = ? ORDER BY seat"


def play_since(backup: Sql, replaced: Sql) -> Play:
    unchanged, redrawn, prompts, rewound_games = set(), set(), {}, 0
    boards: list[tuple[int, int, int, int]] = []
    for number in live_matches(backup):
        (then,) = backup.all(f"SELECT {_MATCH}, {_PROGRESS} FROM matches WHERE id = ?", number)
        now = replaced.first(
            f"SELECT {_MATCH}, {_PROGRESS} FROM matches WHERE ({_MATCH}) = (?, ?, ?)", *then[:3]
        )
        is_running = then["status"] == "running"
        if now == then:
            unchanged.add(number)
        else:
            rewound_games += is_running
        if backup.all(_SHOWN, number) != replaced.all(_SHOWN, number):
            redrawn.add(number)
        if now and (is_running or now == then):
            prompts[number] = now["prompt"]
            boards += _boards(replaced, number)
    return Play(
        games=_count_missing(replaced, backup, "matches", _MATCH, "started_at"),
        transfers=_count_missing(replaced, backup, "transfers", _TRANSFER),
        unchanged=frozenset(unchanged),
        redrawn=frozenset(redrawn),
        rewound_games=rewound_games,
        prompts=prompts,
        boards=boards,
        tournament_messages=dict(_tournament_messages(backup, replaced)),
    )


def last_activity(sql: Sql) -> int:
    times = {"pulse": "at", "transfers": "at", "matches": "since"}
    return max(int(sql.value(f"SELECT max({at}) FROM {table}") or 0) for table, at in times.items())


def live_matches(sql: Sql) -> tuple[int, ...]:
    return sql.column("SELECT id FROM matches WHERE stage IS NOT NULL")


def _count_missing(source: Sql, other: Sql, table: str, columns: str, which: str = "1") -> int:
    """One row at a time, since there may be millions."""
    query = f"SELECT {columns} FROM {table} WHERE {which}"
    return sum(other.first(f"{query} AND id = ?", row[0]) != row for row in source.execute(query))


def _boards(sql: Sql, number: int) -> Iterator[tuple[int, int, int, int]]:
    query = "SELECT channel_id, message_id, match_id, seat FROM posts WHERE match_id = ?"
    return map(tuple, sql.all(f"{query} AND message_id", number))


def _tournament_messages(backup: Sql, replaced: Sql) -> Iterator[tuple[int, int]]:
    for row in backup.all(f"SELECT id, guild_id, created_at FROM tournaments WHERE {UNFINISHED}"):
        query = "SELECT message_id FROM tournaments WHERE (id, guild_id, created_at) = (?, ?, ?)"
        if message_id := replaced.value(query, *row):
            yield row["id"], message_id


def is_same_database(backup: Sql, replaced: Sql) -> bool:
    return backup.all("SELECT * FROM hash_key") == replaced.all("SELECT * FROM hash_key")


def deletions_since(backup: Sql, replaced: Sql) -> Deletions:
    known = set(map(tuple, backup.all("SELECT * FROM deletions")))
    notes = list(set(map(tuple, replaced.all("SELECT * FROM deletions"))) - known)
    hashes = {hashed for hashed, _ in notes}

    def is_deleted(guild_id: int, user_id: int) -> bool:
        return fingerprint(replaced, guild_id, user_id) in hashes

    members, leaving = [], {}
    for then in backup.all("SELECT * FROM members WHERE user_id"):
        who = then["guild_id"], then["user_id"]
        if is_deleted(*who):
            members.append(then["id"])
        elif (now := member_row(replaced, *who)) and now["leaving"] != then["leaving"]:
            leaving[then["id"]] = bool(now["leaving"])
    users = backup.column("SELECT user_id FROM preferences")
    return Deletions(members, [u for u in users if is_deleted(EVERYWHERE, u)], leaving, notes)


def note_deletions(sql: Sql, deletions: Deletions) -> None:
    sql.executemany("INSERT INTO deletions VALUES (?, ?)", deletions.notes)


def note_boards(sql: Sql, since: Play) -> None:
    """So that a board which is posted again takes the place of the one that members now see."""
    statement = "UPDATE posts SET channel_id = ?, message_id = ? WHERE match_id = ? AND seat = ?"
    sql.executemany(statement, since.boards)


def mark_rewound(sql: Sql, number: int) -> None:
    sql.change("UPDATE matches SET rewound_to = prompt WHERE id = ?", number)


def forget_what_is_shown(sql: Sql, number: int) -> None:
    sql.change("UPDATE posts SET digest = NULL WHERE match_id = ?", number)
    mark_changed(sql, number)


def unfinished_tournaments(sql: Sql) -> list[Row]:
    return sql.all(f"SELECT id, message_id FROM tournaments WHERE {UNFINISHED}")
