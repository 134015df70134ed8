"""Season Sales."""

from bot.games.sales.rules import Sales

__all__ = ["Sales"]
