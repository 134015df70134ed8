"""How well a computer plays."""

from enum import StrEnum


class Level(StrEnum):
    """Weakest first. The values are stored, and stand in buttons already posted."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


DEFAULT_LEVEL = Level.NORMAL
