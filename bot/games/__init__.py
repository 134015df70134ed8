"""The rules of both games. Pure, and standard library only. `__all__` is public."""

from bot.games.actions import Action, Ending, Hand, Roll, parse_action
from bot.games.errors import BadRecord, Illegal, Refusal, RefusedAction, Unreadable
from bot.games.game import Game, new_game, replay
from bot.games.position import Outcome, Position
from bot.games.squares import Direction, Square

__all__ = [
    "Action",
    "BadRecord",
    "Direction",
    "Ending",
    "Game",
    "Hand",
    "Illegal",
    "Outcome",
    "Position",
    "Refusal",
    "RefusedAction",
    "Roll",
    "Square",
    "Unreadable",
    "new_game",
    "parse_action",
    "replay",
]
