"""All that the bot needs to know of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.computer.budget import ComputerPlayer, SearchBudget
from bot.computer.judging import Judge
from bot.core.options import Option
from bot.core.words import TITLES
from bot.features.boards.views.presenter import Presenter
from bot.features.boards.views.rulebook import Chapter, Lesson
from bot.games import Position
from bot.games.actions import Move
from bot.games.game import RULES
from bot.games.levels import Level


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """A feature's `spec.py` makes one. It is sent to worker processes, so it holds no lambda."""

    rules: tuple[type[Position], ...]
    """A rule change adds a class with the next number. The old ones stay, so old records play."""
    presenter: type[Presenter[Any]]
    """Its words, buttons and scene. The scene's module registers its drawing with `renderers`."""
    player: ComputerPlayer
    chapter: Callable[[], Chapter]
    description: str
    """Of its slash command, which has the game's name."""
    options: tuple[Option, ...] = ()
    """The command's own. `stake` and `cap` go to the wager, and the rest to `read_options`."""
    read_options: Callable[[dict[str, Any]], Mapping[str, object]] = dict
    """From the command's options to those of the rules."""
    judge: Judge | None = None
    """With one, its games for two can be reviewed."""
    lessons: Callable[[], tuple[Lesson, ...]] = tuple
    """For `/learn`."""

    @property
    def game(self) -> str:
        return self.rules[0].game


GAMES: dict[str, GameSpec] = {}


def add_game(spec: GameSpec) -> None:
    GAMES[spec.game], TITLES[spec.game] = spec, spec.presenter.title
    RULES.extend(each for each in spec.rules if each not in RULES)


def choose(view: Position, seat: int, level: Level, budget: SearchBudget) -> tuple[Move, ...]:
    return GAMES[view.game].player(view, seat, level, budget)


def judge_of(view: Position) -> Judge | None:
    """`None` for a game that cannot be reviewed."""
    return GAMES[view.game].judge if len(view.seats) == 2 else None
