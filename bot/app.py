"""Challenges, matches, deadlines and settlement. It knows no Discord."""

from random import Random, SystemRandom

from bot.core import limits
from bot.core.db.errors import Unavailable
from bot.core.errors import NotAllowed
from bot.core.limits import Limit
from bot.features.admin.service import Admin, Edit
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.clocks.service import Deadlines, Delivery
from bot.features.computer.service import Computer
from bot.features.crowns.service import Clock, Crowns
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import (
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
from bot.features.matches.service.matches import Matches
from bot.features.matches.service.recorder import Recorder
from bot.features.members.model import Member, Person
from bot.features.privacy.service import Privacy
from bot.features.replays.service import Replays
from bot.features.turns.service import Turns
from bot.stores import Store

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
