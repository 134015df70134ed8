"""A game is its options and its list of actions."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, takewhile

from bot.games.actions import Action, Ending, Move, parse_action
from bot.games.blockade import Blockade
from bot.games.errors import BadRecord, Illegal, Refusal, RefusedAction, Unreadable
from bot.games.position import Outcome, Position
from bot.games.sales import Sales, SalesRules1

RULES: list[type[Position]] = [Blockade, SalesRules1, Sales]
"""Those that a program gets by importing this package. The bot adds any other game's."""


@dataclass(frozen=True, repr=False)
class Game:
    """Immutable. `position` and `actions` hold secrets; show `view()` and `record()` instead."""

    position: Position
    actions: tuple[Action, ...] = ()
    unrevealed: frozenset[int] = frozenset()
    """The indexes in `actions` of secret moves that nobody has been shown."""

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome

    @property
    def drop_outs(self) -> tuple[Action, ...]:
        """The resignations and time-outs after which nothing has been played in the open."""
        shown = reversed(self.actions[: len(self.actions) - len(self.position.sealed)])
        return tuple(takewhile(lambda a: a.seat and isinstance(a.move, Ending), shown))[::-1]

    def play(self, action: Action | str) -> "Game":
        """The game after one more action. Raises `Unreadable` or `Illegal`."""
        if isinstance(action, str):
            action = parse_action(action)
        before, after = self.position, self.position.play(action)
        index, unrevealed = len(self.actions), self.unrevealed
        if after.sealed:
            unrevealed |= {index}
        elif before.sealed and not isinstance(action.move, Ending):
            # The last secret move shows those just before it. An ending leaves them unshown.
            unrevealed -= set(range(index - len(before.sealed), index))
        shared = parse_action(str(action))  # with other games, to save memory
        return Game(after, (*self.actions, shared), unrevealed)

    def play_turn(self, seat: int, moves: Iterable[Move]) -> "Game":
        return reduce(Game.play, (Action(seat, move) for move in moves), self)

    def undo(self, seat: int) -> "Game":
        """The game without its last action, where the rules let that seat take it back."""
        if not self.position.can_undo(seat):
            raise Illegal("nothing_to_undo")
        return self._history()[-2]

    def can_take_back(self, seat: int) -> bool:
        """Whether the seat has moved, with only retractable moves from then on."""
        kinds = self.position.retractable
        since = takewhile(lambda action: isinstance(action.move, kinds), reversed(self.actions))
        return not self.outcome and any(action.seat == seat for action in since)

    def take_back(self, seat: int) -> "Game":
        """The game at the start of the last turn in which the seat has moved."""
        if not self.can_take_back(seat):
            raise Illegal("nothing_to_take_back")
        history = self._history()
        last = max(index for index, action in enumerate(self.actions) if action.seat == seat)
        while last and history[last].position.can_undo(seat):  # in the middle of that turn
            last -= 1
        return history[last]

    def _history(self) -> list["Game"]:
        """At the start, and after each action."""
        start = Game(self.position.start(self.position.options))
        return list(accumulate(self.actions, Game.play, initial=start))

    def view(self, seat: int | None = None) -> Position:
        """The position as a seat may see it; by default, as a spectator may."""
        return self.position.view(seat)

    def record(self) -> dict[str, object]:
        """The public record: a hand that was never revealed is left out."""
        return {
            "game": self.position.game,
            "rules": self.position.rules,
            "options": self.position.options,
            "actions": [str(a) for i, a in enumerate(self.actions) if i not in self.unrevealed],
        }


def new_game(
    game: str, options: Mapping[str, object] | None = None, rules: int | None = None
) -> Game:
    """A game with no actions yet, under the newest rules by default. Raises `BadRecord`."""
    numbered = {each.rules: each for each in RULES if each.game == game}
    if not numbered:
        raise BadRecord("unknown_game", known=_game_names())
    if rules is None:
        rules = max(numbered)
    if rules not in numbered:
        raise BadRecord("unknown_rules", known=tuple(numbered))
    return Game(numbered[rules].start(options or {}))


def replay_steps(record: object) -> Iterator[Game]:
    """The game at its start and after each action. Raises `BadRecord` or `RefusedAction`."""
    if not isinstance(record, Mapping):
        raise BadRecord("not_a_record")
    name, actions = record.get("game"), record.get("actions")
    # A record without a number is from when there was only one.
    rules, options = record.get("rules", 1), record.get("options", {})
    if not isinstance(name, str):
        raise BadRecord("unknown_game", known=_game_names())
    if type(rules) is not int:
        raise BadRecord("rules_not_a_number")
    if not isinstance(options, Mapping):
        raise BadRecord("options_not_an_object")
    game = new_game(name, options, rules)
    if not isinstance(actions, list | tuple):
        raise BadRecord("no_actions")
    yield game
    for number, action in enumerate(actions, 1):
        try:
            if not isinstance(action, str):
                raise Unreadable("unreadable_action")
            game = game.play(action)
        except Refusal as refusal:
            raise RefusedAction(number, refusal) from None
        yield game


def replay(record: object) -> Game:
    """The game that a record describes. Raises `BadRecord` or `RefusedAction`."""
    return deque(replay_steps(record), maxlen=1)[0]


def _game_names() -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.game for each in RULES))
