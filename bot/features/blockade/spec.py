"""Blockade in words, buttons and a scene."""

from bot.features.blockade.views.presenter import BlockadePresenter

__all__ = ["BlockadePresenter"]
