"""A match as it is stored: a challenge, and the game that it becomes. Its id is the game's number.

Until it starts it has entrants, and from then on seats.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.core.i18n import ENGLISH
from bot.features.matches.model.countdown import SLOW_CLOCK, Countdown
from bot.features.members.model import Member
from bot.features.preferences.model import SLEEP_CLOCK, Sleep
from bot.features.standings.model import RatingChange, Result
from bot.games.levels import Level

CHANNEL = 0
"""The seat number under which a match's message in its channel is kept."""
MATCH_CHANGED = COUNTDOWN = "game"
"""The kinds of a match's event, which every write stores, the last one too, and of its timer."""
WHO_HAS_THROWN, SHOWN_DEADLINE = "who has thrown", "shown deadline"
"""The kinds of timers for a redraw that is put off, in case the next move makes it needless."""
LONGEST_REASON = 200
"""Of an admin, for voiding a game or anything else."""


class Status(StrEnum):
    OPEN = "open"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    RUNNING = "running"
    OVER = "over"


class VoidReason(StrEnum):
    """Why a record ends in `void`."""

    CALLED_OFF = "called_off"
    ALL_LATE = "all_late"
    NOWHERE_TO_PLAY = "nowhere_to_play"
    BY_ADMIN = "by_admin"
    CROWNS_RESET = "crowns_reset"
    TOURNAMENT_CANCELLED = "tournament_cancelled"
    PLAYER_DELETED = "player_deleted"
    """Since the backup that the game was restored from."""


class Sequel(StrEnum):
    REMATCH = "rematch"
    STAY_ON = "stay_on"


class TakeBack(StrEnum):
    """A seat's part in a request to take a turn back."""

    ASKED = "asked"
    ALLOWED = "allowed"
    DONE = "done"
    """It has its turn back, and has yet to move."""
    REFUSED = "refused"
    """It asked in this turn, and was refused."""


class PingKind(StrEnum):
    NUDGE = "nudge"
    """To its seat, which is waited for."""
    REMINDER = "reminder"
    """The same in a slow game, when a quarter of the time is left."""
    LATE = "late"
    """To those who can claim."""
    CLAIMED = "claimed"
    """To those still in, when the bot has acted on a time-out."""
    TIMED_OUT = "timed_out"
    """To its seat, which is out. It is never cleared away."""
    OFFER = "offer"
    """To call the game off: from its seat to the others."""
    VOIDED = "voided"
    """By an admin, to all the players."""


@dataclass(frozen=True)
class Entrant:
    member: Member
    joined: bool
    """If not, their seat is kept for them."""
    quiet: bool = False
    """Named without a ping, since the challenger has lately pinged them."""
    named: bool = False
    """The seat is for them alone, also once they have taken it."""
    seen_at: int | None = None
    """When they last did something about the challenge."""
    ready: bool = False
    """They have answered the ready check."""


@dataclass(frozen=True)
class Seat:
    member: Member
    playing: bool
    standing_order: str | None
    calling_off: bool
    first_game: bool
    held: int
    result: Result | None
    crowns: int | None
    rating: RatingChange | None
    time_left: int
    """In seconds, when its last turn ended."""
    sleep: Sleep
    """The first that the game learned of."""
    take_back: TakeBack | None
    first_slow_game: bool
    absent: bool = False
    """In a tournament, until its first move. Undoing that does not bring it back."""


@dataclass(frozen=True)
class Terms:
    """What a challenge offers."""

    game: str
    rules: int
    options: Mapping[str, object]
    stake: int
    cap: int | None
    clock: int
    """Seconds for each turn or, with an `increment`, for the whole game."""
    level: Level | None = None
    """Of any computers. A game that has started without one has none."""
    increment: int = 0
    """The seconds that each turn adds."""


@dataclass(frozen=True)
class Venue:
    channel_id: int
    """Where the challenge is."""
    threaded: bool
    """Whether the game is to have a thread of its own."""
    parent_id: int | None = None
    """If the challenge itself is in a thread, that thread's channel."""
    private_thread: bool = False
    thread_if_busy: bool = False
    """Whether it is to have one if other games are running in the channel when it starts."""


@dataclass(frozen=True)
class TournamentRound:
    number: int
    """The tournament's."""
    round: int
    channel_id: int
    """Where its standings are."""


@dataclass(frozen=True, repr=False)
class StoredMatch:
    id: int
    guild_id: int
    guild_name: str
    venue: Venue
    thread_id: int | None
    terms: Terms
    follows: tuple[Sequel, int] | None
    """How it came out of an earlier game, and that game's number."""
    challenger: Member
    entrants: tuple[Entrant, ...]
    """In the order that they were named or came, the challenger first. Empty once it starts."""
    declined_by: Member | None
    """Or, of one that has expired, who did not answer its ready check."""
    kept_open: bool
    assisted: bool
    """It has had a take-back or a hint."""
    created_at: int
    status: Status
    version: int
    """It rises with every write, and a write names the one that it read. So nothing takes locks."""
    prompt: int
    """It rises when the posted buttons stop being good, and stays put while hands come in."""
    turn: int
    """It rises when the clock starts afresh: when `Position.turn` changes, or time is given."""
    countdown: Countdown | None
    time_given_by: int | None
    """The seat that has given more time in this turn."""
    pinged: bool
    """If false, no ping is left to send or to clear away."""
    seats: tuple[Seat, ...]
    actions: tuple[str, ...]
    """Secret hands included."""
    outcome: Mapping[str, object] | None
    void_reason: VoidReason | None
    reversal: int | None
    """If an admin has reversed it, what that cost the mint."""
    admins_reason: str
    tournament: TournamentRound | None = None
    language: str = ENGLISH
    """Of its shared messages. Until it starts, it follows who has joined."""
    is_rewound: bool = False
    """A backup has been restored, which took it back to this prompt."""

    @property
    def started(self) -> bool:
        return self.status in (Status.RUNNING, Status.OVER)

    @property
    def heeds_sleep(self) -> bool:
        """Whether a sleeper's time stands still, and their pings wait."""
        return self.terms.clock >= (SLOW_CLOCK if self.tournament else SLEEP_CLOCK)

    @property
    def has_hard_deadline(self) -> bool:
        """Whether a player who runs out of time loses at once, with no claim and no more time."""
        return bool(self.terms.increment or self.tournament)

    @property
    def channel_id(self) -> int:
        """Where it is played."""
        return self.thread_id or self.venue.channel_id


@dataclass(frozen=True)
class Settlement:
    """A game's outcome and, by seat, what came of it."""

    outcome: Mapping[str, object]
    results: tuple[Result, ...]
    crowns: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Progress:
    """Everything about a running match that a move can change."""

    actions: tuple[str, ...]
    prompt: int
    turn: int
    countdown: Countdown | None
    playing: tuple[bool, ...]
    standing_orders: tuple[str | None, ...]
    calling_off: tuple[bool, ...]
    time_left: tuple[int, ...]
    take_backs: tuple[TakeBack | None, ...]
    settlement: Settlement | None
    waiting: tuple[int, ...]
    time_given_by: int | None
    pings: tuple[tuple[PingKind, int], ...]
    """Each with its seat, or else `CHANNEL`."""
    void_reason: VoidReason | None = None
    assisted: bool = False
    arrived: tuple[int, ...] = ()
    """The seats that were `absent`, and have now moved."""
    only_throws: tuple[int, ...] = ()
    """The seats that have thrown, if that is all that the others' messages would newly say."""
    is_visible: bool = True
    """If not, no message would change."""
