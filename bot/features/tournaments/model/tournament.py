"""A tournament as it is stored. Its players are named by their members' ids."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bot.core.i18n import ENGLISH
from bot.features.matches.model.stored import Terms, VoidReason
from bot.features.members.model import Member

TOURNAMENT_CHANGED = NEXT_ROUND = "tournament"
"""The kinds of a tournament's event, which every write stores, and of its timer."""
LONGEST_NAME = 50


class Format(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"


PLAYERS = {Format.SWISS: (4, 64), Format.KNOCKOUT: (2, 64), Format.ROUND_ROBIN: (3, 10)}
"""The fewest and the most."""


class State(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class CutShort(StrEnum):
    """Why a tournament was cancelled or, with the last two, finished early."""

    TOO_FEW_JOINED = "too_few_joined"
    START_MISSED = "start_missed"
    BY_ORGANISER = "by_organiser"
    BY_ADMIN = "by_admin"
    NOWHERE_TO_PLAY = "nowhere_to_play"
    CROWNS_RESET = "crowns_reset"
    TOO_FEW_LEFT = "too_few_left"
    ALL_HAVE_MET = "all_have_met"


class Withdrawal(StrEnum):
    LEFT = "left"
    ABSENT = "absent"
    DELETED = "deleted"


@dataclass(frozen=True)
class Plan:
    """What its organiser has asked for."""

    name: str
    """It may be empty."""
    format: Format
    terms: Terms
    """Of each game."""
    rounds: int | None
    pause: int
    weekly: bool
    entry: int
    prize: int


@dataclass(frozen=True)
class Player:
    member: Member
    seed: int
    held: int = 0
    withdrawn: Withdrawal | None = None
    returned: bool = False
    """They were withdrawn, and joined again."""
    place: int | None = None
    paid: int | None = None


@dataclass(frozen=True)
class PairingGame:
    number: int
    channel_id: int
    players: tuple[int, ...]
    """By seat."""
    winners: tuple[int, ...] | None
    """`None` while it runs, and empty if it is void."""
    void_reason: VoidReason | None = None
    dropped_out: int | None = None
    absent: tuple[int, ...] = ()
    """Those who ran out of time before their first move."""
    set_aside: bool = False

    @property
    def counts(self) -> bool:
        """Whether it is over, and neither an admin nor a lost thread has undone it."""
        by_its_players = self.void_reason in (None, VoidReason.ALL_LATE)
        return self.winners is not None and by_its_players and not self.set_aside


@dataclass(frozen=True)
class Pairing:
    round: int
    slot: int
    players: tuple[int, ...]
    """The first has the first seat. One alone has a bye."""
    winners: tuple[int, ...] | None = None
    """`None` until it is decided, both for a tie, and empty if both have lost."""
    forfeit: bool = False
    games: tuple[PairingGame, ...] = ()
    id: int = 0

    @property
    def running_game(self) -> PairingGame | None:
        return next((game for game in self.games if game.winners is None), None)

    @property
    def needs_a_game(self) -> bool:
        return self.winners is None and not self.running_game

    @property
    def was_played(self) -> bool:
        return any(game.counts and game.winners for game in self.games)

    def points(self, player: int) -> float:
        return 1 / len(self.winners) if self.winners and player in self.winners else 0

    def opponents(self, player: int) -> Iterator[int]:
        return (each for each in self.players if each != player)


@dataclass(frozen=True, kw_only=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    organiser: Member
    plan: Plan
    created_at: int
    starts_at: int
    state: State
    cut_short: CutShort | None = None
    prize_act_id: int | None = None
    rounds: int = 0
    round: int = 0
    next_round_at: int | None = None
    players: Mapping[int, Player]
    """In the order of seeding."""
    pairings: tuple[Pairing, ...] = ()
    message_id: int | None = None
    message_round: int = 0
    digest: str | None = None
    announcement_due: bool = False
    """Its podium, or the ping that says that it is cancelled, is yet to be posted."""
    language: str = ENGLISH
    """Of its shared messages. Until it starts, it follows who has joined."""

    @property
    def has_ended(self) -> bool:
        return self.state in (State.FINISHED, State.CANCELLED)

    @property
    def is_between_rounds(self) -> bool:
        return self.state is State.RUNNING and not self.undecided

    @property
    def active(self) -> list[int]:
        return [number for number, each in self.players.items() if not each.withdrawn]

    @property
    def undecided(self) -> list[Pairing]:
        """While there are any, the round is on."""
        return [each for each in self.pairings if each.winners is None and not self.has_ended]

    @property
    def pot(self) -> int:
        return self.plan.entry * len(self.players) + self.plan.prize

    @property
    def takes_entries(self) -> bool:
        """A Swiss does until its second half, since it can pair anyone at any time."""
        is_early = self.plan.format is Format.SWISS and self.round <= self.rounds // 2
        return self.state is State.OPEN or (self.state is State.RUNNING and is_early)

    @cached_property
    def pairings_of(self) -> Mapping[int, list[Pairing]]:
        """By player, in the order of the rounds."""
        found: dict[int, list[Pairing]] = {each: [] for each in self.players}
        for pairing in self.pairings:
            for player in pairing.players:
                found[player].append(pairing)
        return found

    def in_round(self, number: int) -> list[Pairing]:
        return [each for each in self.pairings if each.round == number]

    def pairing_with(self, number: int) -> tuple[Pairing, PairingGame]:
        """The pairing that a game belongs to, and that game."""
        return next((p, game) for p in self.pairings for game in p.games if game.number == number)

    def player(self, user_id: int) -> Player | None:
        return next((p for p in self.players.values() if p.member.user_id == user_id), None)
