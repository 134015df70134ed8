"""The one place that knows all the features, and gathers what each declares."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from random import Random
from typing import TYPE_CHECKING, Any

from bot.core.db.opening import open_database
from bot.core.refusals import SENTENCES
from bot.core.services import Clock, Core, add_once
from bot.features.boards.views.game_spec import GameSpec, add_game
from bot.features.servers.model import SETTINGS, Setting
from bot.features.standings.store.ratings import rerate_all

if TYPE_CHECKING:
    from bot.core.discord.client import Client

FEATURES = [
    "bot.features.servers",
    "bot.features.members",
    "bot.features.languages",
    "bot.features.preferences",
    "bot.features.crowns",
    "bot.features.standings",
    "bot.features.matches",
    "bot.features.admin_log",
    "bot.features.boards",
    "bot.features.pings",
    "bot.features.turns",
    "bot.features.take_backs",
    "bot.features.challenges",
    "bot.features.threads",
    "bot.features.clocks",
    "bot.features.computer",
    "bot.features.blockade",
    "bot.features.sales",
    "bot.features.game_list",
    "bot.features.replays",
    "bot.features.practice",
    "bot.features.reviews",
    "bot.features.puzzles",
    "bot.features.lessons",
    "bot.features.help",
    "bot.features.tournaments",
    "bot.features.seasons",
    "bot.features.admin",
    "bot.features.privacy",
    "bot.features.restoring",
    "bot.features.audit",
]
"""Each may import only those before it. An event reaches their listeners in this order."""

CHORES = {"rerate": rerate_all}


def register_features() -> None:
    """Their games, settings and refusals. It imports no discord.py, which is slow to load."""
    for name, value in (*_declared("spec"), *_declared("settings"), *_declared("views")):
        if isinstance(value, GameSpec):
            add_game(value)
        elif isinstance(value, Setting):
            add_once(SETTINGS, value.name, value)
        elif name == "REFUSALS":
            for reason, sentence in value.items():
                add_once(SENTENCES, reason, sentence)


async def open_core(
    path: Path, clock: Clock, dice: Random | None = None, *, rate_limits: bool = True
) -> Core:
    register_features()
    return Core(await open_database(path, CHORES), clock, dice, rate_limits=rate_limits)


def build_client(core: Core, test_server: int | None = None) -> "Client":
    from bot.core.discord.client import Client
    from bot.core.discord.cogs import Cog

    client = core.get(Client)
    client.registrar.test_server = test_server
    cogs = [
        each for _, each in _declared("cog") if isinstance(each, type) and issubclass(each, Cog)
    ]
    client.to_load = [core.get(each) for each in cogs if not each.__subclasses__()]
    return client


def _declared(file: str) -> Iterator[tuple[str, Any]]:
    """The names in that file of each feature, or in the package that it has grown into."""
    for name in filter(find_spec, (f"{feature}.{file}" for feature in FEATURES)):
        parts = iter_modules(getattr(import_module(name), "__path__", []), f"{name}.")
        for module in map(import_module, [name, *(part.name for part in parts)]):
            for key, value in vars(module).items():
                # Not the classes that it has only imported.
                if not isinstance(value, type) or value.__module__ == module.__name__:
                    yield key, value
