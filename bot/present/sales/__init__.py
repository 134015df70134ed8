"""Season Sales in words, buttons and a scene."""

from bot.present.sales.presenter import SalesPresenter

__all__ = ["SalesPresenter"]
