"""A message as players see it: words, a picture and buttons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from renderers import Drawable

ROW_LENGTH = 5
MOST_ROWS = 5
DESCRIPTION_LENGTH = 1024


@dataclass(frozen=True, repr=False)
class Press:
    number: int
    created_at: int
    """Tells the match from another that had its number before a database was replaced."""
    prompt: int
    verb: str
    """Which handler takes it."""
    argument: str = ""

    @classmethod
    def anywhere(cls, verb: str, argument: object = "") -> "Press":
        """For a button that belongs to no match."""
        return cls(0, 0, 0, verb, str(argument))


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
class Controls:
    """A game's own buttons for this moment."""

    choices: Sequence[Button] = ()
    asides: Sequence[Button] = ()
    abreast: int = ROW_LENGTH
    """How many of the choices fit across a phone."""


@dataclass(frozen=True)
class Picture:
    scene: Drawable
    description: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "description", within_limit(self.description))


@dataclass(frozen=True, repr=False)
class File:
    name: str
    content: bytes
    description: str | None = None


@dataclass(frozen=True, repr=False)
class Screen:
    text: str
    picture: Picture | None = None
    rows: Rows = ()
    files: tuple[File, ...] = ()


def within_limit(description: str) -> str:
    if len(description) <= DESCRIPTION_LENGTH:
        return description
    return f"{description[: DESCRIPTION_LENGTH - 1].rpartition(' ')[0]}…"


def in_rows(buttons: Iterable[Button], abreast: int = ROW_LENGTH) -> Rows:
    """In as few rows as fit, and evenly, so that no row is left with one button."""
    each = tuple(buttons)
    if not each:
        return ()
    rows = -(-len(each) // abreast)
    length = -(-len(each) // rows)
    return tuple(each[start : start + length] for start in range(0, len(each), length))


def in_groups(*groups: Sequence[Button], most: int = MOST_ROWS) -> Rows:
    """Each group starts a row. Where that takes too many, the last ones run together."""
    rows = tuple(row for group in groups for row in in_rows(group))
    if len(rows) <= most or len(groups) == 1:
        return rows
    return in_groups(*groups[:-2], (*groups[-2], *groups[-1]), most=most)


def over_a_fixed_row(groups: Sequence[Sequence[Button]], fixed: Sequence[Button]) -> Rows:
    """A chat grows upward, so only the bottom row keeps its place whatever changes above it."""
    rows = in_groups(*groups, most=MOST_ROWS - 1)
    left_over = [button for row in rows[MOST_ROWS - 1 :] for button in row]
    return (*rows[: MOST_ROWS - 1], (*fixed, *left_over))
