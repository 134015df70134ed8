"""The networks that `python -m training.sales` fits, which are kept in `weights.json`."""

import json
from functools import cache
from pathlib import Path

from bot.computer.sales.network import Network
from bot.games.sales.shop import Shop

FILE = Path(__file__).with_name("weights.json")
CROWD = "crowd"

Weights = dict[str, Network]
"""By `kind`."""


def kind(shop: Shop) -> str:
    """Games of one kind share a network."""
    if shop.players > 2:
        return CROWD
    return ("morra" if shop.morra else "die") + (" with a trail" if shop.trail else "")


@cache
def shipped() -> Weights:
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    return {name: Network(*each) for name, each in stored.items()}
