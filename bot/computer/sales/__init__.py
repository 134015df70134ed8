"""The computer's Season Sales."""

from bot.computer.sales.player import choose_in_sales

__all__ = ["choose_in_sales"]
