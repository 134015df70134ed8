"""A private game that begins in the middle of another."""

from dataclasses import dataclass

from bot.games import Game, replay
from bot.games.levels import Level


@dataclass(frozen=True)
class Practice:
    id: int
    version: int
    seat: int
    level: Level
    game: Game
    """The computer has always answered, so it holds no secret hand."""
    inherited: int
    """How many of its actions are the other game's."""


def cut_short(game: Game, actions: int) -> Game:
    """After so many actions, less any secret move that was waiting to be shown."""
    kept = [str(action) for action in game.actions[:actions]]
    shorter = replay({**game.record(), "actions": kept})
    sealed = len(shorter.position.sealed)
    return cut_short(game, actions - sealed) if sealed else shorter
