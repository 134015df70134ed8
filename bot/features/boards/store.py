"""Which messages show a match, and whether they are up to date."""

import json
from collections.abc import Iterable

from bot.core.db.sql import Sql
from bot.features.boards.model import Post
from bot.features.languages.store import language_of
from bot.features.matches.store.writing import give_back_the_wait


def posts_of(sql: Sql, number: int) -> dict[int, Post]:
    """By seat."""
    rows = sql.all("SELECT * FROM posts WHERE match_id = ? ORDER BY seat", number)
    return {row["seat"]: Post(**row) for row in rows}


def live_shown_by(sql: Sql, message_ids: Iterable[int]) -> tuple[int, ...]:
    """The open or running matches whose message in the channel is one of these."""
    return sql.column(
        "SELECT match_id FROM posts JOIN matches ON id = match_id WHERE seat = 0"
        " AND message_id IN (SELECT value FROM json_each(?)) AND stage IS NOT NULL",
        json.dumps(list(message_ids)),
    )


def note_post(sql: Sql, post: Post, version: int) -> None:
    """Note a message as dealt with for a version. It stays behind if the match has moved on."""
    sql.execute(
        "UPDATE posts SET channel_id = :channel_id, message_id = :message_id, digest = :digest,"
        " turn = :turn, prompt = :prompt, closed = :closed, behind = NOT :closed"
        " AND (SELECT version FROM matches WHERE id = match_id) > :version"
        " WHERE match_id = :match_id AND seat = :seat",
        {**vars(post), "version": version},
    )


def note_new_prompt(sql: Sql, post: Post, version: int, now: int) -> None:
    """`note_post`, when a message first shows what is to be played, where seconds count."""
    note_post(sql, post, version)
    give_back_the_wait(sql, post.match_id, post.turn, post.prompt, now)


def language_of_seat(sql: Sql, number: int, seat: int) -> str:
    query = (
        "SELECT user_id FROM seats JOIN members ON id = member_id WHERE (match_id, seat) = (?, ?)"
    )
    return language_of(sql, sql.value(query, number, seat))
