"""What one viewer may know of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.core.i18n import say
from bot.core.screen import Press
from bot.core.words import bold, escaped
from bot.features.boards.model import Verb
from bot.features.matches.model.stored import TournamentRound
from bot.features.standings.model import RatingChange
from bot.games import Action, Game, Position
from bot.games.levels import Level
from bot.games.position import Wager

SHORT_NAME = 8


@dataclass(frozen=True)
class Player:
    name: str
    username: str = ""
    user_id: int | None = None
    has_namesake: bool = False

    @property
    def mention(self) -> str:
        if self.user_id is None:
            return bold(self.name)
        # Discord shows a mention as the nickname.
        username = f" ({escaped(self.username)})" if self.has_namesake else ""
        return f"<@{self.user_id}>{username}"


@dataclass(frozen=True)
class TurnClock:
    seconds: int
    """For each turn or, with an `increment`, for the whole game."""
    deadline: int | None = None
    late: tuple[int, ...] = ()
    next_step_at: int = 0
    """When the bot claims, if anyone is late; or when a ready check ends."""
    given_by: int | None = None
    """The seat that has given more time in this turn."""
    may_give: bool = True
    increment: int = 0
    time_left: tuple[int, ...] = ()
    """By seat, when its last turn ended."""
    own_deadlines: Mapping[int, int] = field(default_factory=dict)
    """Of the people who are waited for."""
    is_hard: bool = False
    """Whoever runs out of time loses at once."""


@dataclass(frozen=True, kw_only=True)
class MatchView:
    view: Position
    """From `Game.view`, so it holds no secret but the viewer's own."""
    players: tuple[Player, ...]
    viewer: int | None = None
    """The seat that the message is private to; `None` for the channel."""
    number: int = 0
    created_at: int = 0
    prompt: int = 0
    wager: Wager = field(default_factory=Wager)
    winnings: tuple[int, ...] = ()
    """By seat, as they were paid."""
    ratings: tuple[RatingChange, ...] = ()
    """By seat, if the game counted."""
    is_rewound: bool = False
    is_reversed: bool = False
    admins_reason: str = ""
    drop_outs: tuple[Action, ...] = ()
    void_reason: str | None = None
    clock: TurnClock | None = None
    calling_off: tuple[int, ...] = ()
    """The seats that offer to call the game off."""
    may_take_back: tuple[int, ...] = ()
    asking_back: int | None = None
    """The seat that asks to take its turn back."""
    allowing_back: tuple[int, ...] = ()
    took_back: tuple[int, ...] = ()
    refused_back: tuple[int, ...] = ()
    """The seats that have asked in this turn, and been refused."""
    new_to_slow_games: tuple[int, ...] = ()
    """The seats to tell of `/preferences`."""
    ordered: tuple[int, ...] = ()
    """The seats that have a standing order."""
    newcomers: Mapping[int, tuple[type, ...]] = field(default_factory=dict)
    """The seats in their first game, each with the kinds of the moves it has made so far."""
    computers: tuple[int, ...] = ()
    level: Level | None = None
    """Of the computers; in a challenge, of any that are to come."""
    is_replay: bool = False
    """One moment of a replay, which shows each move by itself."""
    tournament: TournamentRound | None = None
    absent: tuple[int, ...] = ()
    """In a tournament, the seats that have yet to move."""
    server: str = ""
    guild_id: int = 0
    channel_id: int = 0

    @classmethod
    def nameless(cls, game: Game) -> "MatchView":
        players = tuple(Player(seat_name(seat)) for seat in game.position.seats)
        return cls(view=game.view(), players=players, drop_outs=game.drop_outs)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.view.seats if seat not in self.computers)

    @property
    def people_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.people if seat in self.view.still_in)

    @property
    def is_solo(self) -> bool:
        return len(self.people) == 1

    @property
    def forfeited_to(self) -> int | None:
        """Who wins a tournament's pairing, if the other drops out too early for the rules."""
        outcome, dropped = self.view.outcome, [action.seat for action in self.drop_outs]
        if not (self.tournament and outcome and outcome.void and dropped):
            return None
        return next(seat for seat in self.view.seats if seat not in dropped)

    @property
    def is_thinking(self) -> bool:
        """Whether the game waits for computers alone."""
        return bool(self.view.waiting) and set(self.view.waiting).issubset(self.computers)

    @property
    def is_choosing_in_secret(self) -> bool:
        """Then another's secret move must not change the message, or a half-made one is lost."""
        view = self.view
        return self.viewer in view.waiting and bool(view.sealed or view.waiting[1:])

    def with_short_names(self) -> "MatchView":
        names = [player.name for player in self.players]
        cut = [f"{name[: SHORT_NAME - 1]}…" if name[SHORT_NAME:] else name for name in names]
        players = (
            replace(player, name=seat_name(seat) if cut.count(name) > 1 else name)
            for seat, (player, name) in enumerate(zip(self.players, cut, strict=True), 1)
        )
        return replace(self, players=tuple(players))

    def press(self, verb: Verb, argument: object = "") -> Press:
        return Press(self.number, self.created_at, self.prompt, verb, str(argument))


def seat_name(seat: int) -> str:
    return say("Seat {seat}", seat=seat)
