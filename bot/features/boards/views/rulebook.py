"""What the rule book is made of, and the one page that both games share."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from bot.core.i18n import phrase, say
from bot.core.screen import Picture
from bot.features.boards.views.board import description, presenter
from bot.features.boards.views.match_view import MatchView, Player
from bot.games import Game, Position, replay
from bot.games.position import Wager

HOUSE = phrase("[house]")


@cache
def _played(game: str, actions: str, **options: Hashable) -> Game:
    return replay({"game": game, "options": options, "actions": actions.split(",")})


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

    @property
    def picture(self) -> Picture:
        view = self.view
        players = tuple(Player(say("Player {seat}", seat=seat)) for seat in view.seats)
        match = MatchView(
            view=view,
            players=players,
            wager=self.wager,
            winnings=view.winnings(self.wager),
            drop_outs=self.played.drop_outs,
        )
        words = presenter(match, markdown=False)
        return Picture(replace(words.scene(), caption=self.caption), description(words, self.shows))


@dataclass(frozen=True, kw_only=True)
class Page:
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
    pages: tuple[Page, ...]
    credit: str = ""


def clock_page(diagram: Diagram) -> Page:
    return Page(
        slug="clock",
        label=say("Clock"),
        text=say(
            "`clock` is the time for each turn: 1 minute to 3 days.\n"
            "- If you have not moved after a short while, I ping you once.\n"
            "- When your time runs out, you may still move. But the others may **Claim win** or "
            "**Give time**. If they do nothing for one more turn's time, I claim for them.\n"
            "- With three or more players, time can be given once in a turn.\n"
            "- Losing on time costs the same as resigning [house]. `/resign` shows the cost.\n"
            "- If everyone runs out of time, or everyone taps **Call it off**, nobody wins or "
            "pays [house]."
        ),
        diagram=diagram,
    )
