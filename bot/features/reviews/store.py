"""Reviews that have been made, for whoever asks next."""

import json

from bot.computer.review import Review, Turn
from bot.core.db.sql import Sql
from bot.games.actions import parse_moves, written


def kept_review(sql: Sql, number: int) -> Review | None:
    if not (text := sql.value("SELECT review FROM reviews WHERE match_id = ?", number)):
        return None
    kept = json.loads(text)
    turns = (
        Turn(**each | {key: parse_moves(each[key]) for key in ("played", "best")})
        for each in kept["turns"]
    )
    return Review(tuple(kept["chances"]), tuple(turns))


def keep_review(sql: Sql, number: int, review: Review) -> None:
    turns = [
        turn._asdict() | {"played": written(turn.played), "best": written(turn.best)}
        for turn in review.turns
    ]
    text = json.dumps({"chances": review.chances, "turns": turns}, separators=(",", ":"))
    sql.change("INSERT OR IGNORE INTO reviews VALUES (?, ?)", number, text)
