"""`chalkyard rerate` and `chalkyard forget`. Both write, so the bot must be stopped."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.app import open_core
from bot.cli.errors import Stop, stopping_on
from bot.core.db.errors import CannotOpen, Unavailable
from bot.core.db.opening import check_readable, only_bot
from bot.core.services import Core
from bot.features.privacy.service import Privacy
from bot.features.standings.store.ratings import rerate_all
from bot.settings import BadSetting, load_settings


@asynccontextmanager
async def _core() -> AsyncIterator[Core]:
    with stopping_on(BadSetting, CannotOpen):
        path = load_settings().database
        check_readable(path)
        with only_bot(path):
            core = await open_core(path, lambda: int(time.time()))
            try:
                yield core
            except Unavailable as error:
                raise Stop(f"{path} takes no writes ({error}): mend that and try again.") from None
            finally:
                await core.aclose()


async def rerate() -> None:
    async with _core() as core:
        await core.db.write(rerate_all)
    print("The ratings and standings have been rebuilt from the stored games.")


async def forget(user_id: int) -> None:
    async with _core() as core:
        had_preferences = await core.get(Privacy).erase_preferences(user_id)
        stored, waiting = await core.get(Privacy).forget(user_id)
    if had_preferences:
        print("Their preferences are deleted.")
    elif not stored:
        raise Stop(f"No server has the user {user_id}: check the id.")
    print(f"Servers where their data is deleted: {stored - waiting}.")
    if waiting:
        print(f"Servers where the bot will delete it once their games are over: {waiting}.")
