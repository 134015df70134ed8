"""Chalkyard: a Discord bot that hosts Blockade and Season Sales."""
