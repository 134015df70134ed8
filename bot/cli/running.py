"""`chalkyard run`."""

import logging

from bot.chat.client import Chalkyard, discord_clock
from bot.chat.serving import Arrival, CannotServe, serve
from bot.cli.errors import stopping_on
from bot.cli.signals import stop_signal
from bot.logs import printable, start_logging
from bot.play import Play
from bot.settings import BadSetting, load_settings
from bot.store import Store
from bot.store.errors import CannotOpen
from bot.store.opening import only_bot

log = logging.getLogger(__name__)

MOST_SERVERS_LISTED = 20


async def run_bot() -> None:
    stop = stop_signal()
    start_logging()
    with stopping_on(BadSetting, CannotOpen, CannotServe):
        settings = load_settings(with_token=True)
        token = settings.token()
        with only_bot(settings.database):
            store = await Store.open(settings.database)
            try:
                play = Play(store, discord_clock, rate_limits=settings.chalkyard_rate_limits)
                await serve(Chalkyard(play, settings.chalkyard_test_server), token, stop, _greet)
            finally:
                await store.close()
    log.info("stopped")


def _greet(arrival: Arrival) -> None:
    servers = [f"  {printable(name)} ({number})" for number, name in arrival.servers.items()]
    if (more := len(servers) - MOST_SERVERS_LISTED) > 0:
        servers[MOST_SERVERS_LISTED:] = [f"  and {more:,} more"]
    print(
        f"Chalkyard is running as {printable(arrival.name)}. Ctrl-C stops it.",
        "It is in these servers:" if servers else "It is in no server yet.",
        *servers,
        "To add it to a server, open this link. It asks for just the permissions that are needed:",
        f"  {arrival.invite_link}",
        "Then type /help in any channel there.",
        sep="\n",
    )
