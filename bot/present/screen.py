"""A message as players see it: words, a picture and buttons."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from renderers import Scene

ROW_LENGTH = 5
DESCRIPTION_LENGTH = 1024


class Verb(StrEnum):
    """What a button asks for. The values stand in buttons already posted, so they never change."""

    ACCEPT = "accept"
    DECLINE = "decline"
    CANCEL = "cancel"
    MOVE = "move"
    PICK = "pick"
    """Half of a move, a column or a number of fingers; with no argument, going back from it."""
    UNDO = "undo"
    ORDER = "order"
    THROW_HERE = "here"
    TYPED_HAND = "hand"
    RESIGN = "resign"
    PLAY_ON = "stay"


@dataclass(frozen=True, repr=False)
class Press:
    number: int
    created_at: int
    """Tells the match from another that had its number before a database was replaced."""
    prompt: int
    verb: Verb
    argument: str = ""


class Tone(Enum):
    MAIN = auto()
    QUIET = auto()
    GO = auto()
    DANGER = auto()


@dataclass(frozen=True)
class Button:
    label: str
    press: Press
    tone: Tone = Tone.MAIN
    enabled: bool = True


Rows = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class Picture:
    scene: Scene
    description: str


@dataclass(frozen=True, repr=False)
class Screen:
    text: str
    picture: Picture | None = None
    rows: Rows = ()


def in_rows(buttons: Iterable[Button]) -> Rows:
    """In as few rows as fit, and evenly, so that no row is left with one button."""
    each = tuple(buttons)
    rows = -(-len(each) // ROW_LENGTH)
    length = -(-len(each) // rows)
    return tuple(each[start : start + length] for start in range(0, len(each), length))
