"""How a season ends. Its standings, which outlast it, belong to `standings`."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.core.i18n import ENGLISH
from bot.features.standings.model import Leaderboard, Standing

SEASON_DUE = "season"
"""A timer, of a server whose seasons end by themselves."""
SEASON_ENDED = "season ended"
"""An event, of the season's id."""

_MONTHS = {"monthly": 1, "quarterly": 3}


def next_end(length: str, now: int) -> int | None:
    """The start of the next month or quarter in UTC, or `None` if seasons are off."""
    if not (months := _MONTHS.get(length)):
        return None
    today = datetime.fromtimestamp(now, UTC)
    years, month = divmod(((today.month - 1) // months + 1) * months, 12)
    return int(datetime(today.year + years, month + 1, 1, tzinfo=UTC).timestamp())


@dataclass(frozen=True)
class Reset:
    """What a reset of crowns does."""

    starting_balance: int
    games: tuple[int, ...]
    """The running ones that hold crowns, which it voids."""
    tournaments: tuple[int, ...]
    """Those that hold entries, which it cancels."""


@dataclass(frozen=True)
class SeasonEnd:
    """What ending a season would do, or has done."""

    number: int
    was_played: bool
    """Whether a rated game ended in it."""
    reset: Reset | None


@dataclass(frozen=True)
class Podium:
    """Of one leaderboard of a season that has ended."""

    season: int
    ended_at: int
    board: Leaderboard
    winners: tuple[Standing, ...]
    reset_to: int | None
    """The starting balance, if crowns were reset to it."""
    language: str = ENGLISH
