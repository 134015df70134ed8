"""Ratings, from openskill. A change to their arithmetic needs the chore `rerate`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from openskill.models import PlackettLuce

SETTLED_AFTER = 5
"""With fewer games than this a rating is provisional."""

# openskill's default proportions, on a scale that players know from chess.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=125, tau=2.5)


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
