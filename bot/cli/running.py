"""`chalkyard run`."""

import gc
import logging
from contextlib import aclosing
from functools import partial

from bot.app import build_client, open_core
from bot.cli.errors import stopping_on
from bot.cli.signals import stop_signal
from bot.core.db.errors import CannotOpen
from bot.core.db.opening import only_bot
from bot.core.discord.client import discord_clock
from bot.core.discord.serving import Arrival, CannotServe, serve
from bot.core.logs import printable, start_logging
from bot.settings import BadSetting, Settings, load_settings

log = logging.getLogger(__name__)

MOST_SERVERS_LISTED = 20


async def run_bot() -> None:
    stop = stop_signal()
    start_logging()
    _collect_garbage_seldom()
    with stopping_on(BadSetting, CannotOpen, CannotServe):
        settings = load_settings(with_token=True)
        token = settings.token()
        with only_bot(settings.database):
            greet = partial(_greet, settings, is_new=not settings.database.exists())
            limits = settings.chalkyard_rate_limits
            core = await open_core(settings.database, discord_clock, rate_limits=limits)
            async with aclosing(core):
                log.info("the database is %s", settings.database.resolve())
                await serve(build_client(core, settings.chalkyard_test_server), token, stop, greet)
    log.info("stopped")


def _collect_garbage_seldom() -> None:
    """Every game waits while the collector walks the modules, and what it has found alive.

    The oldest are still walked now and then: discord.py's interactions and views are cycles.
    """
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)


def _greet(settings: Settings, arrival: Arrival, *, is_new: bool) -> None:
    servers = [f"  {printable(name)} ({number})" for number, name in arrival.servers.items()]
    if (more := len(servers) - MOST_SERVERS_LISTED) > 0:
        servers[MOST_SERVERS_LISTED:] = [f"  and {more:,} more"]
    only = settings.chalkyard_test_server
    print(
        f"Chalkyard is running as {printable(arrival.name)}. Ctrl-C stops it.",
        f"Its database is {settings.database.resolve()}{', which is new' if is_new else ''}.",
        "It is in these servers:" if servers else "It is in no server yet.",
        *servers,
        "To add it to a server, open this link. It asks for just the permissions that are needed:",
        f"  {arrival.invite_link}",
        f"Then type /help in server {only}, the one in CHALKYARD_TEST_SERVER."
        if only
        else "Then type /help in any channel there.",
        sep="\n",
    )
