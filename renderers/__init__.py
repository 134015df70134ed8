"""Scenes in, PNG or GIF bytes out."""

from renderers.animation import animate
from renderers.picture import render
from renderers.scenes import (
    Arrow,
    BlockadeScene,
    Card,
    Cell,
    Choice,
    Dash,
    Die,
    Exit,
    Heading,
    LeaderboardScene,
    Piece,
    Rung,
    SalesScene,
    Scene,
    ShownHand,
    named,
)

__all__ = [
    "Arrow",
    "BlockadeScene",
    "Card",
    "Cell",
    "Choice",
    "Dash",
    "Die",
    "Exit",
    "Heading",
    "LeaderboardScene",
    "Piece",
    "Rung",
    "SalesScene",
    "Scene",
    "ShownHand",
    "animate",
    "named",
    "render",
]
