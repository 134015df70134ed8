"""What a built server holds, and where its hard cases are. None of this is timed."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from benchmarks.big_server import NOW
from bot.core.calendar import week_of, week_start
from bot.features.crowns.settings import STARTING_BALANCE
from bot.features.standings.model import CROWNS, WEALTH, Bookmark, Leaderboard

GAME = "blockade"
BOARDS = (
    WEALTH,
    Leaderboard(CROWNS, week_of(NOW)),
    Leaderboard(GAME),
    Leaderboard(GAME, week_of(NOW)),
)

_WEALTH = f"standings WHERE board = '{CROWNS}' AND week = 0 AND listed"
_TIE = STARTING_BALANCE.default
_COUNTS = {
    "members": "SELECT count(*) FROM members",
    "transfers": "SELECT count(*) FROM transfers",
    "games": "SELECT count(*) FROM results",
    "games this week": f"SELECT count(*) FROM results WHERE at >= {week_start(week_of(NOW))}",
    "idle members": "SELECT count(*) FROM members WHERE idle",
    "listed, tied at the starting balance": f"SELECT count(*) FROM {_WEALTH} AND score = {_TIE}",
    "listed, distinct crown totals": f"SELECT count(DISTINCT score) FROM {_WEALTH}",
    "lines of the longest statement": (
        "SELECT max(line) FROM entries JOIN accounts ON id = account_id WHERE kind = 'member'"
    ),
    "games of the busiest player": (
        "SELECT count(*) FROM seats GROUP BY member_id ORDER BY 1 DESC LIMIT 1"
    ),
}


@dataclass(frozen=True)
class Survey:
    counts: dict[str, int]
    lines: dict[Leaderboard, list[Bookmark]]
    """From first place to last."""
    busiest: list[int]
    """Members, by falling length of their statements."""
    oldest_game: int
    newest_game: int

    @property
    def tie(self) -> list[Bookmark]:
        return [line for line in self.lines[WEALTH] if line.sort_key == _TIE]


def survey(path: Path) -> Survey:
    with closing(sqlite3.connect(path)) as db:
        in_order = (
            "SELECT sort_key, member_id FROM standings WHERE board = ? AND week = ? AND listed"
            " ORDER BY sort_key DESC, member_id DESC"
        )
        busiest = db.execute(
            "SELECT member_id FROM entries JOIN accounts ON id = account_id WHERE kind = 'member'"
            " GROUP BY account_id ORDER BY count(*) DESC, account_id LIMIT 3"
        ).fetchall()
        ((oldest, newest),) = db.execute(
            "SELECT min(match_id), max(match_id) FROM seats WHERE result = 'won'"
        )
        return Survey(
            counts={name: db.execute(query).fetchone()[0] for name, query in _COUNTS.items()},
            lines={b: [Bookmark(*row) for row in db.execute(in_order, b)] for b in BOARDS},
            busiest=[member for (member,) in busiest],
            oldest_game=oldest,
            newest_game=newest,
        )
