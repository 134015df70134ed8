"""The computer's Blockade."""

from bot.computer.blockade.player import choose_in_blockade

__all__ = ["choose_in_blockade"]
