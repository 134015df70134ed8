"""`chalkyard run`."""

import gc
import logging
from contextlib import aclosing
from functools import partial

from bot.app import build_client, open_core
from bot.cli.errors import stopping_on
from bot.cli.signals import stop_signal
from bot.cli.watching import report, watching
from bot.core.db.errors import CannotOpen
from bot.core.db.opening import only_bot
from bot.core.discord.client import discord_clock
from bot.core.discord.serving import Arrival, CannotServe, serve
from bot.core.logs import printable, start_logging
from bot.core.status_file import Status
from bot.settings import BadSetting, Settings, load_settings

log = logging.getLogger(__name__)

MOST_SERVERS_LISTED = 20


async def run_bot() -> None:
    stop = stop_signal()
    start_logging()
    with stopping_on(BadSetting, CannotOpen, CannotServe):
        settings = load_settings(with_token=True)
        token = settings.token()
        with only_bot(settings.database):
            report(settings.database, Status())  # in place of the last run's
            when_ready = partial(_when_ready, settings, is_new=not settings.database.exists())
            limits = settings.chalkyard_rate_limits
            core = await open_core(settings.database, discord_clock, rate_limits=limits)
            async with aclosing(core):
                log.info("the database is %s", settings.database.resolve())
                client = build_client(core, settings.chalkyard_test_server)
                async with watching(client, settings):
                    await serve(client, token, stop, when_ready)
    log.info("stopped")


def _when_ready(settings: Settings, arrival: Arrival, *, is_new: bool) -> None:
    _shorten_collections()
    _greet(settings, arrival, is_new=is_new)


def _shorten_collections() -> None:
    """Every game waits while the collector walks, so it is to skip the modules and the servers."""
    gc.collect()
    gc.freeze()
    gc.collect()  # or it would still count them, and put off the next full collection
    gc.set_threshold(3000, 1, 1)  # little and often: each interaction leaves cycles behind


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
