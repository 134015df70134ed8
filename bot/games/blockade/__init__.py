"""Blockade, a game by Salick Kaysen."""

from bot.games.blockade.rules import Blockade

__all__ = ["Blockade"]
