"""What a game must supply to be shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import groupby
from typing import ClassVar, Generic, NamedTuple, TypeVar, cast

from bot.core.i18n import agreeing, listed, number, phrase, say
from bot.core.screen import Button, Controls, Tone
from bot.core.words import COMPASS, LEVELS, bold, isolated, plain, sentences
from bot.features.boards.model import Verb
from bot.features.boards.views.match_view import MatchView, seat_name
from bot.games import Direction, Ending, Outcome, Position, Square
from bot.games.actions import Move
from bot.games.squares import Grid, column_name
from renderers import Card, Choice, Scene, named

View = TypeVar("View", bound=Position)
Namer = Callable[[int], str]

_DIRECTION_LABELS = {
    Direction.NORTH: phrase("↑ North"),
    Direction.SOUTH: phrase("↓ South"),
    Direction.WEST: phrase("← West"),
    Direction.EAST: phrase("→ East"),
}
_DESERTED = phrase("Only computers were left, so the one with the most things wins.")


class Advice(NamedTuple):
    sentence: str
    caption: str


class Presenter(ABC, Generic[View]):
    """Words for one match. `pick` is a half-made move; `markdown` is off for descriptions."""

    title: ClassVar[str]
    """A `phrase`, like the next two."""
    blurb: ClassVar[str]
    """The game in a line."""
    ended_too_early: ClassVar[str]
    """Why nobody wins when someone drops out at the very start."""

    def __init__(self, match: MatchView, pick: str = "", *, markdown: bool = True) -> None:
        self.match = match
        self.view = cast(View, match.view)
        self.pick = pick
        self.markdown = markdown

    @abstractmethod
    def how_to_play(self) -> str:
        """The game in a few sentences, for someone who is being challenged."""

    @abstractmethod
    def variant(self) -> str: ...

    @abstractmethod
    def stakes(self) -> str:
        """How a wager is paid, and the most that it can cost."""

    @abstractmethod
    def story(self) -> str:
        """What has just happened."""

    @abstractmethod
    def ask(self) -> str:
        """Whose turn it is, and what to do."""

    @abstractmethod
    def whose_turn(self) -> str: ...

    @abstractmethod
    def ending(self, outcome: Outcome) -> str:
        """Why the game ended, and what was paid. Never asked of a void game."""

    @abstractmethod
    def how_to_type(self) -> str:
        """An example of the move that is due."""

    @abstractmethod
    def controls(self) -> Controls: ...

    def tip(self, seat: int, made: Sequence[type]) -> str:
        """For a newcomer who must choose now and has `made` those moves, if the choice is new."""
        return ""

    @abstractmethod
    def advice(self, moves: Sequence[Move]) -> Advice:
        """A hint in words: the turn, its reason, and what the opponent threatens."""

    def turn_in_words(self, moves: Sequence[Move]) -> str:
        """A few words for a turn from this position, such as "east, f4"."""
        return listed((say(COMPASS[m]) if isinstance(m, Direction) else m for m in moves), "unit")

    def why_better(self, seat: int, better: Sequence[Move], played: Sequence[Move]) -> str:
        """From the facts of this position. Empty if none tells the two turns apart."""
        return ""

    def hint_scene(self, seat: int, moves: Sequence[Move]) -> Scene:
        """To draw a hint's direction and square on. It lacks marks that could be taken for them."""
        return self.own_scene()

    @abstractmethod
    def own_scene(self) -> Scene:
        """`scene` rewords it for a game that is void or reversed."""

    @abstractmethod
    def position(self) -> str:
        """All that it takes to play, for those who cannot see the picture."""

    def details(self) -> Sequence[str]:
        """What else the picture shows, the most useful first. Those that fit are told."""
        return ()

    @abstractmethod
    def diagram(self) -> str:
        """The board as text."""

    @abstractmethod
    def stage(self) -> str:
        """How far the game has got, for the caption of a replay."""

    def round_in_play(self) -> str:
        """Its name, in a game that has rounds."""
        return ""

    def pause(self) -> int:
        """The milliseconds that a replay stays on this position; 0 if it shows nothing new."""
        return 600

    def importance(self) -> int:
        """Of what has just happened. A long replay keeps the highest."""
        return 0

    def now(self) -> str:
        """What the game is waiting for, in few words."""
        return self.whose_turn()

    def reckoning(self, outcome: Outcome) -> str:
        """How the size of a loss is counted, where that needs telling."""
        return ""

    def warning(self) -> str:
        """What the mover must know before choosing."""
        return ""

    def ordered(self, order: str) -> str:
        """For a player who has given a standing order."""
        return ""

    def resign_label(self) -> str:
        """Of the button that resigns, if this board has one. `/resign` is not there in a DM."""
        return say("Resign") if self.match.viewer else ""

    def rules_page(self) -> str:
        """The address in the rulebook that helps most now."""
        return self.view.game

    def _dropped_out(self, seats: tuple[int, ...], *, resigned: bool) -> str:
        if resigned:
            return agreeing("{names} resigned.", len(seats), names=self.names(seats))
        return agreeing("{names} ran out of time.", len(seats), names=self.names(seats))

    def drop_outs(self) -> str:
        runs = groupby(self.match.drop_outs, lambda action: action.move is Ending.RESIGN)
        deserted = any(seat not in self.view.still_in for seat in self.match.computers)
        return sentences(
            *(
                self._dropped_out(tuple(each.seat for each in run if each.seat), resigned=resigned)
                for resigned, run in runs
            ),
            say(_DESERTED) if deserted else "",
        )

    def name(self, seat: int) -> str:
        name = self.match.players[seat - 1].name
        return bold(name) if self.markdown else isolated(plain(name))

    def names(self, seats: tuple[int, ...]) -> str:
        return listed(self.name(seat) for seat in seats)

    def called(self, seat: int) -> str:
        """A name for addressing the player. In the channel it is a mention, which stands out."""
        if self.markdown and self.match.viewer is None:
            return self.match.players[seat - 1].mention
        return self.name(seat)

    def verdict(self) -> str:
        winners = self.view.outcome.winners if self.view.outcome else ()
        if seat := self.match.forfeited_to:
            return say("{name} wins by forfeit.", name=self.name(seat))
        if not winners:
            return say("Nobody wins.")
        if len(winners) == 1:
            return say("{name} wins!", name=self.name(winners[0]))
        return say("{names} share the win!", names=self.names(winners))

    def card(self, seat: int, status: str, *, active: bool) -> Card:
        player, outcome = self.match.players[seat - 1], self.view.outcome
        # Where there are several, the cards have no room for it.
        level = self.match.level if self.match.computers == (seat,) else None
        called = (
            say("{name} ({level})", name=player.name, level=say(LEVELS[level]))
            if level
            else player.name
        )
        return Card(
            names=tuple(name for name in (called, player.username, seat_name(seat)) if name),
            status=status,
            active=active,
            winner=bool(outcome and seat in outcome.winners and not self.match.is_reversed),
            out=seat not in self.view.still_in,
        )

    def badge(self) -> tuple[str, str] | None:
        """At the end the caption tells of the crowns, and needs the room."""
        stake = self.match.wager.stake
        return (say("stake"), number(stake)) if stake and not self.view.outcome else None

    def scene(self) -> Scene:
        scene, outcome = self.own_scene(), self.view.outcome
        if self.match.is_reversed:
            return replace(scene, caption=say("An admin reversed this game"))
        if seat := self.match.forfeited_to:
            caption = say("{name} wins by forfeit", name=named(seat))
            return replace(scene, caption=caption, note=say("This game is not rated"))
        if outcome and outcome.void:
            staked = self.match.wager.stake
            note = say("Nobody pays") if staked else say("This game does not count")
            return replace(scene, caption=say("Nobody wins"), note=note)
        if self.match.is_thinking:
            caption = say("{name} is thinking…", name=named(self.view.waiting[0]))
            return replace(scene, caption=caption, arrows=(), choice=None)
        return scene

    def button(
        self, label: str, verb: Verb, argument: object = "", *, enabled: bool = True
    ) -> Button:
        tone = Tone.MAIN if enabled else Tone.QUIET
        return Button(label, self.match.press(verb, argument), tone, enabled)

    def aside(self, label: str, verb: Verb, argument: object = "") -> Button:
        """A button that is not one of the choices."""
        return Button(label, self.match.press(verb, argument), Tone.QUIET)

    def direction_buttons(
        self, seat: int, *asides: Button, fateful: Collection[Direction] = ()
    ) -> Controls:
        legal = self.view.legal(seat)
        buttons = [
            Button(say(label), self.match.press(Verb.MOVE, direction), Tone.DANGER)
            if direction in fateful
            else self.button(say(label), Verb.MOVE, direction, enabled=direction in legal)
            for direction, label in _DIRECTION_LABELS.items()
        ]
        return Controls(buttons, asides, abreast=2)

    def choice(self, seat: int) -> Choice:
        """The squares where a seat may put something, and the column that it has picked."""
        cells = frozenset(move for move in self.view.legal(seat) if isinstance(move, Square))
        picked = (cell.column for cell in cells if column_name(cell.column) == self.pick)
        return Choice(seat=seat, cells=cells, column=next(picked, None))

    def square_buttons(self, choice: Choice, grid: Grid, *asides: Button) -> Controls:
        """The columns, or the squares of the picked column. Each keeps its place when illegal."""
        if choice.column is None:
            usable = {column for column, _ in choice.cells}
            buttons = [
                self.button(column_name(c), Verb.PICK, column_name(c), enabled=c in usable)
                for c in range(grid.columns)
            ]
        else:
            column = [Square(choice.column, row) for row in range(grid.rows)]
            buttons = [self.button(str(s), Verb.MOVE, s, enabled=s in choice.cells) for s in column]
            asides = (*asides, self.aside(say("Back"), Verb.PICK))
        return Controls(buttons, asides)


def text_grid(grid: Grid, ground: dict[Square, str], tokens: Sequence[Square | None]) -> str:
    """The tokens, by seat, are drawn as their seats' numbers over the marks on the ground."""
    marks = dict(ground)
    for token in filter(None, tokens):
        marks[token] = "".join(str(seat) for seat, at in enumerate(tokens, 1) if at == token)
    width = max((len(mark) for mark in marks.values()), default=1)
    rows = [["  ", *(column_name(column).ljust(width) for column in range(grid.columns))]]
    for row in range(grid.rows):
        cells = (marks.get(Square(column, row), ".").ljust(width) for column in range(grid.columns))
        rows.append([f"{row + 1:2}", *cells])
    return "\n".join(" ".join(row).rstrip() for row in rows)
