"""Chalkyard: a Discord bot that hosts Blockade and Season Sales."""

__version__ = "0.2.0"
