"""What a picture shows. Scenes hold finished words and no rules: a renderer only draws them."""

from dataclasses import dataclass
from typing import Literal

Cell = tuple[int, int]
"""Column and row, counted from 0 at the top left."""

Heading = Literal["n", "s", "e", "w"]


def named(seat: int) -> str:
    """Stands for a seat's name in a caption or a note, since only the font knows which to use."""
    return chr(0xE000 + seat)


@dataclass(frozen=True, kw_only=True)
class Card:
    """One player's place in the header. Cards come in seat order, from seat 1."""

    names: tuple[str, ...]
    """Best first. The first that the font can draw is used."""
    status: str
    active: bool = False
    winner: bool = False
    out: bool = False


@dataclass(frozen=True)
class Piece:
    """Something on the board that belongs to a seat."""

    seat: int
    cell: Cell


@dataclass(frozen=True, kw_only=True)
class Arrow:
    """A way that a seat may go now, drawn on `cell`. That is the token's own at a wall."""

    seat: int
    cell: Cell
    heading: Heading
    final: bool = False
    """Whether going that way ends the game. If not, an arrow at a wall is a bounce."""
    ringed: bool = False
    """For a hint."""
    struck_out: bool = False
    """For a review: it was played, and another was better."""


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The cells where a seat may put something now, and the column once it is chosen."""

    seat: int
    cells: frozenset[Cell]
    column: int | None = None


@dataclass(frozen=True, kw_only=True)
class Scene:
    """What every board has."""

    cards: tuple[Card, ...]
    tokens: tuple[Piece, ...]
    caption: str = ""
    """One line: what to do now, or the result."""
    badge: tuple[str, str] | None = None
    """A small label and its value, such as the stake."""
    motto: str = ""
    """A few words beside the badge, for a variant that the board cannot show."""
    arrows: tuple[Arrow, ...] = ()
    choice: Choice | None = None
    note: str = ""
    """One line under the board: what has just happened, or how the result was counted."""
    progress: float | None = None
    """In a replay, how much of the game has been shown, from 0 to 1."""
    target: Piece | None = None
    """Where a hint would put something."""
    struck_out: Piece | None = None
    """In a review, where it was put instead."""


@dataclass(frozen=True, kw_only=True)
class BlockadeScene(Scene):
    columns: int
    rows: int
    bandages_in_play: bool = False
    """If so the outermost ring of cells is the bandages; if not they lie outside the cells."""
    starts: tuple[Cell, Cell]
    """By seat. Each is the other seat's goal."""
    bagballs: tuple[Piece, ...] = ()
    stepped_from: Piece | None = None
    last_bagball: Cell | None = None
    route: tuple[Piece, ...] = ()
    """The loser's way from the tile after their token to their goal, to be counted."""
    ways: tuple[Piece, ...] = ()
    """Where the seats are heading: for each, the tiles of a shortest route, in order."""


@dataclass(frozen=True, kw_only=True)
class Exit:
    seat: int
    cell: Cell
    open: bool = True


@dataclass(frozen=True, kw_only=True)
class Dash:
    """A token's move through the shop."""

    seat: int
    path: tuple[Cell, ...]
    """Where it began, then each cell entered. After a bounce cells come twice."""
    bounce: Cell | None = None
    """The cell of the path where it turned round: the first, if it set off into a wall."""
    collected: tuple[Piece, ...] = ()
    """The things taken on the way, with the seats that laid them."""
    left_by: Heading | None = None


@dataclass(frozen=True, kw_only=True)
class Die:
    seat: int
    pips: int


@dataclass(frozen=True, kw_only=True)
class ShownHand:
    """A morra hand after the reveal."""

    seat: int
    fingers: int
    label: str
    moves: bool = False
    """Whether its guess won the round."""


@dataclass(frozen=True, kw_only=True)
class SalesScene(Scene):
    side: int
    exits: tuple[Exit, ...]
    things: tuple[Piece, ...] = ()
    last_thing: Cell | None = None
    trail: tuple[Piece, ...] = ()
    dashes: tuple[Dash, ...] = ()
    """The last move; in morra, every move of the last round that was shown."""
    die: Die | None = None
    hands: tuple[ShownHand, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ChartMark:
    turn: int
    seat: int
    label: str
    """A character or two."""


@dataclass(frozen=True, kw_only=True)
class ChancesScene(Scene):
    """Two seats' chances of winning over a game. It has cards, and no tokens."""

    chances: tuple[float, ...]
    """Seat 1's, at the start and after each turn."""
    levels: tuple[str, str]
    """What to call an even chance and a certain one."""
    marks: tuple[ChartMark, ...] = ()
    decisive: int | None = None
    """The turn to point out."""


@dataclass(frozen=True, kw_only=True)
class Rung:
    """One line of a leaderboard."""

    place: int
    names: tuple[str, ...]
    """Best first. The first that the font can draw is used."""
    score: str
    record: str = ""
    provisional: bool = False
    own: bool = False


@dataclass(frozen=True, kw_only=True)
class LeaderboardScene:
    title: str
    period: str
    score_heading: str
    record_heading: str = ""
    rungs: tuple[Rung, ...] = ()
    apart: Rung | None = None
    """The viewer's own, when it is on another page."""
    note: str = ""
    empty: str = ""
    """Stands in for the rungs when there are none."""
    thousands_separator: str = ","
    """For the places."""
