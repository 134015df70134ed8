"""Season Sales in words, buttons and a scene."""

from bot.features.sales.views.presenter import SalesPresenter

__all__ = ["SalesPresenter"]
