"""What the rule book and the lessons are made of, and the one page that both games share."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from bot.core.i18n import phrase, say
from bot.games import Game, Position, replay
from bot.games.position import Wager

HOUSE = phrase("[house]")


@cache
def _played(game: str, actions: str, **options: Hashable) -> Game:
    return replay(
        {"game": game, "options": options, "actions": actions.split(",") if actions else []}
    )


@dataclass(frozen=True, kw_only=True)
class Diagram:
    """A position that the rules reach, so that no picture can show an impossible one."""

    game: str
    options: Mapping[str, Hashable]
    actions: str
    """As a record writes them, with commas between."""
    caption: str
    shows: str
    """The point of the picture. It ends the page's text and begins the description."""
    wager: Wager = field(default_factory=Wager)

    @property
    def played(self) -> Game:
        return _played(self.game, self.actions, **self.options)

    @property
    def view(self) -> Position:
        return self.played.view()


@dataclass(frozen=True, kw_only=True)
class RulesPage:
    slug: str
    """It stands in buttons already posted, so it never changes."""
    label: str
    text: str
    diagram: Diagram


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """One game's pages, in reading order."""

    game: str
    title: str
    summary: str
    pages: tuple[RulesPage, ...]
    credit: str = ""
    cover: Diagram | None = None
    """For the page about all the games, which shows the first that there is."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A position in which seat 1 has one move to make."""

    slug: str
    """It stands in buttons already posted, so it never changes."""
    label: str
    start: Diagram
    """Its `shows` is the task."""
    then: tuple[str, ...] = ()
    """What follows the move: a roll, or another's hand."""
    is_right: Callable[[Any], bool]
    """Of the position after that."""
    right: str
    wrong: str


def clock_page(diagram: Diagram) -> RulesPage:
    return RulesPage(
        slug="clock",
        label=say("Clock"),
        text=say(
            "`clock` is the time for each turn: 1 minute to 3 days.\n"
            "- I ping you if you have not moved after a while.\n"
            "- When your time runs out, you may still move. But the others may **Claim win** or "
            "**Give time** (once a turn, with three or more players). If they do nothing for one "
            "more turn's time, I claim for them.\n"
            "- Losing on time costs the same as resigning [house]. `/resign` shows the cost.\n"
            "- If everyone runs out of time, or everyone taps **Call it off**, nobody wins or "
            "pays [house].\n"
            "- `5 min + 5 s` is for the whole game, and each turn adds 5 seconds. If you run out, "
            "you lose at once.\n"
            "- Clocks of an hour or more stop while you sleep: see `/preferences`."
        ),
        diagram=diagram,
    )
