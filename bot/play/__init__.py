"""Challenges, matches and their settlement. It knows no Discord."""

from random import Random, SystemRandom

from bot.play.challenges import Challenges
from bot.play.crowns import Clock, Crowns
from bot.play.errors import NotAllowed
from bot.play.limits import ChallengeLimit
from bot.play.match import Match
from bot.play.matches import Matches
from bot.play.turns import Turns
from bot.store import Store
from bot.store.errors import Unavailable
from bot.store.rows import CHANNEL, Member, Person, Post

__all__ = [
    "CHANNEL",
    "Match",
    "Member",
    "NotAllowed",
    "Person",
    "Play",
    "Post",
    "Unavailable",
]


class Play:
    def __init__(
        self, store: Store, clock: Clock, dice: Random | None = None, *, rate_limits: bool = True
    ) -> None:
        dice = dice or SystemRandom()
        limit = ChallengeLimit(clock) if rate_limits else None
        self.clock = clock
        self.matches = Matches(store)
        self.crowns = Crowns(store, clock)
        self.challenges = Challenges(store, self.matches, self.crowns, clock, dice, limit)
        self.turns = Turns(store, self.matches, clock, dice)
        self.posts = store.posts
        self.standings = store.standings
