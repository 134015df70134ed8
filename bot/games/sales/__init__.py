"""Season Sales."""

from bot.games.sales.rules import Sales, SalesRules1

__all__ = ["Sales", "SalesRules1"]
