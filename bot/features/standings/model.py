"""Where members stand: their ratings, their stats, the leaderboards and profiles.

Ratings are openskill's. A change to their arithmetic needs a migration with the chore `rerate`.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.core.calendar import week_of
from bot.features.crowns.model import Balance
from bot.features.members.model import Member

SETTLED_AFTER = 5
"""With fewer games than this a rating is provisional."""

# openskill's default proportions, on a scale that players know from chess.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=125, tau=2.5)
_DOUBT_OF_A_SEASON = 100
CROWNS = "crowns"
ALL_TIME, THIS_SEASON = 0, -1
"""In the place of a week."""
PROVISIONAL_DROP = 1_000_000
"""More than any rating."""


class Result(StrEnum):
    WON = "won"
    SHARED = "shared"
    LOST = "lost"
    VOID = "void"


@dataclass(frozen=True)
class Rating:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER

    def after_seasons(self, count: int) -> "Rating":
        """Each end of a season makes it less certain, until it is as open as a newcomer's."""
        sigma = math.hypot(self.sigma, _DOUBT_OF_A_SEASON * math.sqrt(count))
        return replace(self, sigma=min(sigma, _MODEL.sigma)) if count else self


@dataclass(frozen=True)
class Contender:
    """A player of a finished game that counts."""

    member_id: int
    result: Result
    rating: Rating
    met: Mapping[int, int]
    """By member, how many such games they had played together that day."""
    earlier: int = 0
    """Their games that day before a deletion of their data. Each could have been with anyone."""


@dataclass(frozen=True)
class RatingChange:
    before: int
    after: Rating
    repeat: int
    """Above 1 if it counted for less: which game of the day it was against an opponent."""
    after_deletion: bool = field(default=False, compare=False)
    """Whether `repeat` counts games from before their data was deleted. It is only for telling."""

    @property
    def gain(self) -> int:
        return self.after.points - self.before


def rate(players: Sequence[Contender]) -> list[RatingChange]:
    """Each player is rated against each opponent, and gets the mean.

    Rating the table as a whole would let a loser gain by tying with stronger losers, and would
    let a pair hide their repeats behind a third player.
    """
    return [_change(player, [p for p in players if p is not player]) for player in players]


def _change(player: Contender, opponents: Sequence[Contender]) -> RatingChange:
    old, mu, sigma, most_met = player.rating, player.rating.mu, player.rating.sigma, 0
    for other in opponents:
        ranks = [float(each.result is Result.LOST) for each in (player, other)]
        if all(ranks):
            continue  # the rules put no loser above another
        pair = [[_MODEL.rating(each.rating.mu, each.rating.sigma)] for each in (player, other)]
        (new,), _ = _MODEL.rate(pair, ranks=ranks)
        met = player.met.get(other.member_id, 0) + player.earlier + other.earlier
        share = 1 / (met + 1) / len(opponents)
        mu, sigma = mu + share * (new.mu - old.mu), sigma + share * (new.sigma - old.sigma)
        most_met = max(most_met, met)
    return RatingChange(old.points, Rating(mu, sigma, old.games + 1), most_met + 1)


class Leaderboard(NamedTuple):
    name: str
    """A game, or `CROWNS`."""
    week: int = ALL_TIME

    @property
    def is_weekly(self) -> bool:
        return self.week > 0

    @property
    def is_of_ratings(self) -> bool:
        return self.name != CROWNS and not self.is_weekly


WEALTH = Leaderboard(CROWNS)
"""It follows the ledger and not the games."""
SEASON_WEALTH = Leaderboard(CROWNS, THIS_SEASON)
"""The same, of those who have played in this season. A trigger keeps it in step."""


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
    in_this_season: bool

    @property
    def boards(self) -> list[Leaderboard]:
        week = week_of(self.at)
        wagered = [Leaderboard(CROWNS, week)] if self.stake else []
        season = [Leaderboard(self.game, THIS_SEASON)] if self.in_this_season else []
        return [Leaderboard(self.game), Leaderboard(self.game, week), *wagered, *season]


@dataclass(frozen=True)
class PlayerStats:
    """How a member is doing on one board."""

    score: int = 0
    """A rating or crowns. For a week, what their games added to it."""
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
            score=self.score + gain if board.is_weekly else played.after,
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
class Season:
    number: int = 1
    ended_at: int | None = None


class KeptLine(NamedTuple):
    """A member's, on a leaderboard of a season that has ended."""

    season: int
    board: str
    place: int | None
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
    season: Season = field(default_factory=Season)
    """That of a season's board, or else the current one."""


class Contest(StrEnum):
    SEASON = "season"
    TOURNAMENT = "tournament"


@dataclass(frozen=True)
class Trophy:
    place: int
    board: str
    """A game, or `CROWNS`."""
    contest: Contest
    number: int
    """Of the season or the tournament."""
    at: int


class PuzzleStreak(NamedTuple):
    now: int = 0
    best: int = 0
    solved: int = 0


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
    assisted_wins: Mapping[tuple[str, str | None], int]
    """By game and level, which is `None` between people: wins with a take-back or a hint."""
    trophies: Sequence[Trophy] = ()
    """The newest first."""
    puzzles: PuzzleStreak = field(default_factory=PuzzleStreak)
