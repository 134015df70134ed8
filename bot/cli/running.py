"""`chalkyard run`."""

from bot.chat.client import discord_clock
from bot.chat.serving import CannotServe, serve
from bot.cli.errors import stopping_on
from bot.logs import start_logging
from bot.play import Play
from bot.settings import BadSetting, load_settings
from bot.store import Store
from bot.store.errors import CannotOpen
from bot.store.opening import only_bot


async def run_bot() -> None:
    start_logging()
    with stopping_on(BadSetting, CannotOpen, CannotServe):
        settings = load_settings()
        token = settings.token()
        with only_bot(settings.database):
            store = await Store.open(settings.database)
            try:
                play = Play(store, discord_clock, rate_limits=settings.chalkyard_rate_limits)
                await serve(play, token)
            finally:
                await store.close()
