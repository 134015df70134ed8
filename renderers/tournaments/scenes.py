"""What a tournament's pictures show. In `names` the first that the font can draw is used."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class TableLine:
    place: int
    names: tuple[str, ...]
    points: str
    tie_breaks: tuple[str, ...] = ()
    playing: bool = False
    """Their game of this round is still on."""
    withdrawn: bool = False
    own: bool = False


@dataclass(frozen=True, kw_only=True)
class TableScene:
    """The standings of a Swiss or a round robin, with up to 64 lines."""

    title: str
    stage: str
    """Such as "Round 2 of 5"."""
    headings: tuple[str, ...]
    """Of the points, and of each tie-break. Over 20 lines, each has room for 5 or 6 letters."""
    lines: tuple[TableLine, ...]
    playing_key: str = ""
    """What the mark of `playing` means."""
    withdrawn_key: str = ""


@dataclass(frozen=True, kw_only=True)
class Slot:
    seed: int
    names: tuple[str, ...]
    won: bool = False
    lost: bool = False
    own: bool = False


@dataclass(frozen=True)
class Tie:
    """Two places in a bracket. One is `None` for a bye, or while nobody has come through to it."""

    upper: Slot | None
    lower: Slot | None
    playing: bool = False

    @property
    def slots(self) -> list[Slot]:
        """Those that are taken."""
        return [slot for slot in (self.upper, self.lower) if slot]


@dataclass(frozen=True, kw_only=True)
class BracketScene:
    title: str
    stage: str
    rounds: tuple[tuple[Tie, ...], ...]
    """All of them, from the first, which has up to 32 ties. Ties 0 and 1 lead to the next's 0."""
    headings: tuple[str, ...]
    """Of each round."""
    third_place: Tie | None = None
    third_place_heading: str = ""
    bye: str = ""
    """The word for an empty place in the first round."""
    playing_key: str = ""


@dataclass(frozen=True, kw_only=True)
class Medallist:
    place: int
    """1, 2 or 3. Several may share one, and then a later one is empty."""
    names: tuple[str, ...]
    score: str = ""
    prize: str = ""


@dataclass(frozen=True, kw_only=True)
class PodiumScene:
    """Of a tournament, or of a season on one leaderboard."""

    title: str
    subtitle: str
    medallists: tuple[Medallist, ...]
    note: str = ""
