"""A board that belongs to no match, which one member plays against the computer in private.

It has a game's own buttons, under the verb of the feature that shows it.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core.i18n import say
from bot.core.refusals import NotAllowed
from bot.core.screen import Button, Press, Rows, in_rows, over_a_fixed_row
from bot.features.boards.views.match_view import MatchView, Player
from bot.features.boards.views.presenter import Presenter
from bot.features.members.model import Person
from bot.games import Game, Position


class PrivateTap(NamedTuple):
    """The argument of such a button."""

    state: str
    """Whatever the feature needs to find the position again."""
    verb: str = ""
    argument: str = ""
    """These two are what the button has on a match's board."""

    def __str__(self) -> str:
        return "|".join(self)

    @classmethod
    def read(cls, press: Press) -> "PrivateTap":
        if len(parts := press.argument.split("|")) != len(cls._fields):
            raise NotAllowed("unknown_button")
        return cls(*parts)


def private_press(board: Press, verb: str = "", argument: object = "") -> Press:
    """`board` has the feature's verb, and the state as its argument."""
    return replace(board, argument=str(PrivateTap(board.argument, verb, str(argument))))


def private_view(game: Game, seat: int, person: Person) -> MatchView:
    seats = game.position.seats
    own, computer = Player(person.name, person.username), Player(say("Computer"))
    return MatchView(
        view=game.view(seat),
        viewer=seat,
        players=tuple(own if each == seat else computer for each in seats),
        computers=tuple(each for each in seats if each != seat),
    )


def private_rows(
    words: Presenter[Position], board: Press, asides: Sequence[str], fixed: Sequence[Button]
) -> Rows:
    """Of the game's buttons that are not choices, it has those whose verbs are in `asides`."""
    own = words.controls()

    def rerouted(buttons: Sequence[Button]) -> list[Button]:
        return [
            replace(each, press=private_press(board, each.press.verb, each.press.argument))
            for each in buttons
        ]

    kept = [each for each in own.asides if each.press.verb in asides]
    return over_a_fixed_row([*in_rows(rerouted(own.choices), own.abreast), rerouted(kept)], fixed)
