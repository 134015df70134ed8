"""Blockade in words, buttons and a scene."""

from bot.present.blockade.presenter import BlockadePresenter

__all__ = ["BlockadePresenter"]
