"""`chalkyard rerate` and `chalkyard forget`. Both write, so the bot must be stopped."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.app import Play
from bot.cli.errors import Stop, stopping_on
from bot.core.db.errors import CannotOpen, Unavailable
from bot.core.db.opening import check_readable, only_bot
from bot.settings import BadSetting, load_settings
from bot.stores import Store


@asynccontextmanager
async def _store() -> AsyncIterator[Store]:
    with stopping_on(BadSetting, CannotOpen):
        path = load_settings().database
        check_readable(path)
        with only_bot(path):
            store = await Store.open(path)
            try:
                yield store
            except Unavailable as error:
                raise Stop(f"{path} takes no writes ({error}): mend that and try again.") from None
            finally:
                await store.close()


async def rerate() -> None:
    async with _store() as store:
        await store.rerate()
    print("The ratings and standings have been rebuilt from the stored games.")


async def forget(user_id: int) -> None:
    async with _store() as store:
        stored, waiting = await Play(store, lambda: int(time.time())).privacy.forget(user_id)
    if not stored:
        raise Stop(f"No server has the user {user_id}: check the id.")
    print(f"Servers where their data is deleted: {stored - waiting}.")
    if waiting:
        print(f"Servers where the bot will delete it once their games are over: {waiting}.")
