"""Where members stand: their stats, the leaderboards and profiles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.calendar import week_of
from bot.features.crowns.model import Balance
from bot.features.members.model import Member
from bot.features.standings.model.ratings import SETTLED_AFTER, Result

CROWNS = "crowns"
ALL_TIME = 0
PROVISIONAL_DROP = 1_000_000
"""More than any rating."""


class Leaderboard(NamedTuple):
    name: str
    """A game, or `CROWNS`."""
    week: int = ALL_TIME

    @property
    def is_of_ratings(self) -> bool:
        return self.name != CROWNS and not self.week


WEALTH = Leaderboard(CROWNS)
"""The one board that follows the ledger and not the games."""


@dataclass(frozen=True)
class Played:
    """A rated game, as it went for one member."""

    number: int
    game: str
    at: int
    result: Result
    stake: int
    crowns: int
    before: int
    after: int

    @property
    def boards(self) -> list[Leaderboard]:
        week = week_of(self.at)
        wagered = [Leaderboard(CROWNS, week)] if self.stake else []
        return [Leaderboard(self.game), Leaderboard(self.game, week), *wagered]


@dataclass(frozen=True)
class PlayerStats:
    """How a member is doing on one board."""

    score: int = 0
    """For all time, a rating or crowns. For a week, what their games added to it."""
    wins: int = 0
    shared: int = 0
    losses: int = 0
    streak: int = 0
    """Wins since the last loss. A shared win neither adds to it nor ends it."""
    best_streak: int = 0
    biggest_win: int = 0
    biggest_win_in: int | None = None

    @property
    def games(self) -> int:
        return self.wins + self.shared + self.losses

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER

    def sort_key(self, board: Leaderboard) -> int:
        """The highest is first. Provisional ratings come after all that are settled."""
        return self.score - PROVISIONAL_DROP * (board.is_of_ratings and self.provisional)

    def after(self, played: Played, board: Leaderboard) -> "PlayerStats":
        won, lost = played.result is Result.WON, played.result is Result.LOST
        gain = played.crowns if board.name == CROWNS else played.after - played.before
        streak = 0 if lost else self.streak + won
        stats = replace(
            self,
            score=self.score + gain if board.week else played.after,
            wins=self.wins + won,
            shared=self.shared + (played.result is Result.SHARED),
            losses=self.losses + lost,
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )
        if played.crowns > self.biggest_win:
            return replace(stats, biggest_win=played.crowns, biggest_win_in=played.number)
        return stats


def stats_after(history: Iterable[Played]) -> dict[Leaderboard, PlayerStats]:
    after: dict[Leaderboard, PlayerStats] = {}
    for played in history:
        for board in played.boards:
            after[board] = after.get(board, PlayerStats()).after(played, board)
    return after


class Bookmark(NamedTuple):
    """The first line of a page. Buttons already posted carry it."""

    sort_key: int
    member_id: int


@dataclass(frozen=True)
class Standing:
    place: int
    """Equal scores share it."""
    member: Member
    stats: PlayerStats


@dataclass(frozen=True)
class LeaderboardPage:
    board: Leaderboard
    lines: tuple[Standing, ...]
    own: Standing | None
    asker_is_hidden: bool
    size: int
    previous: Bookmark | None
    next: Bookmark | None


@dataclass(frozen=True)
class Profile:
    balance: Balance
    stats: Mapping[str, PlayerStats]
    """By game, for all time."""
    places: Mapping[str, int]
    """By board. An idle or hidden member has none."""
    against: Mapping[str, PlayerStats]
    """By game, the asker's wins and losses against them."""
    against_levels: Mapping[tuple[str, str], PlayerStats]
    """By game and level, their record against the computer."""
