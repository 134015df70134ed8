"""Challenges, matches, deadlines and settlement. It knows no Discord."""

from random import Random, SystemRandom

from bot.club.members import Member, Person
from bot.play import limits
from bot.play.admin import Admin, Edit
from bot.play.challenges import Challenges
from bot.play.computer import Computer
from bot.play.crowns import Clock, Crowns
from bot.play.deadlines import Deadlines, Delivery
from bot.play.errors import NotAllowed
from bot.play.limits import Limit
from bot.play.lobbies import Lobbies
from bot.play.match import Match
from bot.play.matches import Matches
from bot.play.privacy import Privacy
from bot.play.recorder import Recorder
from bot.play.replays import Replays
from bot.play.turns import Turns
from bot.store import Store
from bot.store.errors import Unavailable
from bot.store.rows import (
    CHANNEL,
    Listing,
    Ping,
    PingKind,
    Post,
    Sequel,
    StoredMatch,
    Terms,
    Venue,
    Wake,
)

__all__ = [
    "CHANNEL",
    "Delivery",
    "Edit",
    "Listing",
    "Match",
    "Member",
    "NotAllowed",
    "Person",
    "Ping",
    "PingKind",
    "Play",
    "Post",
    "Sequel",
    "StoredMatch",
    "Terms",
    "Unavailable",
    "Venue",
    "Wake",
]


class Play:
    def __init__(
        self, store: Store, clock: Clock, dice: Random | None = None, *, rate_limits: bool = True
    ) -> None:
        recorder = Recorder(store, clock, dice or SystemRandom())
        limit = Limit(limits.CHALLENGES, limits.too_many_challenges, clock, on=rate_limits)
        self.clock = clock
        self.rate_limits = rate_limits
        self.matches = Matches(store)
        self.crowns = Crowns(store, clock)
        self.challenges = Challenges(store, self.matches, self.crowns, clock, limit)
        self.lobbies = Lobbies(store, self.matches, self.crowns, recorder)
        self.turns = Turns(self.matches, recorder)
        hints = Limit(limits.HINTS, limits.too_many_hints, clock, on=rate_limits)
        self.computer = Computer(store, self.matches, recorder, hints)
        self.deadlines = Deadlines(store, self.matches, recorder, clock)
        self.admin = Admin(store, self.matches, recorder)
        exports = Limit(limits.EXPORTS, limits.too_many_exports, clock, on=rate_limits)
        self.privacy = Privacy(store, self.lobbies, clock, exports)
        replays = Limit(limits.REPLAYS, limits.too_many_replays, clock, on=rate_limits)
        self.replays = Replays(store, replays)
        self.acts, self.keystrokes = (
            Limit(
                limits.ACTS, limits.too_fast, clock, on=rate_limits, seconds=limits.MOMENT_SECONDS
            )
            for _ in range(2)
        )
        self.members = store.members
        self.servers = store.servers
        self.clocks = store.clocks
        self.pings = store.pings
        self.posts = store.posts
        self.standings = store.standings
