"""`chalkyard playground`."""

import logging
import os
import sys
import threading
import webbrowser
from contextlib import aclosing
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import build_client, open_core
from bot.cli.errors import Stop, stopping_on
from bot.cli.signals import stop_signal
from bot.core.discord.client import discord_clock
from bot.core.logs import start_logging
from bot.settings import BadSetting, load_settings

log = logging.getLogger(__name__)

_EXTRA = ("simcord", "markdown_it", "linkify_it", "regex")
_FIRST_STEPS = """\
The playground is the real bot in a simulated server. Open it at

  {address}

and tap a "Play" button. Play the computer, or change "Viewing as" to take the other seat.
Ctrl-C stops it, and its games are then forgotten."""


async def run_playground(port: int, *, browser: bool) -> None:
    if not all(map(find_spec, _EXTRA)):
        raise Stop(
            "The playground needs an extra that is not installed: in a checkout of Chalkyard, "
            'type `make run` or `pip install ".[playground]"`.'
        )
    from bot.playground.server import PortTaken, playground

    stop = stop_signal()
    start_logging()
    with stopping_on(BadSetting):
        limits = load_settings().chalkyard_rate_limits
    # Never CHALKYARD_DB. Its messages end with the process, so its games could not go on anyway.
    with TemporaryDirectory(prefix="chalkyard-playground-") as folder:
        core = await open_core(Path(folder, "playground.db"), discord_clock, rate_limits=limits)
        try:
            async with aclosing(core), playground(build_client(core), port) as address:
                print(_FIRST_STEPS.format(address=address))
                if browser and _has_a_screen():
                    # Some browsers are waited for until they close.
                    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
                await stop.wait()
        except PortTaken:
            raise Stop(
                f"Port {port} is taken or not allowed: give --port another, or leave it out."
            ) from None
    log.info("stopped")


def _has_a_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    named = any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    return named or sys.platform in ("darwin", "win32")
