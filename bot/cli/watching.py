"""What runs beside the bot for its operator: daily backups, the status file and the metrics."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from bot.core.db.daily_backups import DailyBackups
from bot.core.discord.client import Client
from bot.core.status_file import EVERY_SECONDS, Status, write_status
from bot.features.matches.store.reading import count_running
from bot.settings import Settings

BACKUP_LOOK_SECONDS, BACKUP_AGAIN_SECONDS = 60, 900
_CHANGES = ("on_shard_ready", "on_shard_resumed", "on_shard_disconnect", "on_stopping")


@asynccontextmanager
async def watching(client: Client, settings: Settings) -> AsyncIterator[None]:
    folder, database, changed = settings.backups, settings.database, asyncio.Event()
    backups = DailyBackups(database, folder, settings.chalkyard_backups_kept) if folder else None

    def status() -> Status:
        return Status(client.is_connected, backups.failure if backups else "")

    async def note_change(*_: object) -> None:
        changed.set()

    for event in _CHANGES:
        client.add_listener(note_change, event)
    async with AsyncExitStack() as stack:
        if address := settings.chalkyard_metrics:
            from bot.core.discord.metrics import Metrics  # 3 MB that most do not need

            games = partial(client.core.db.read, count_running)
            await stack.enter_async_context(Metrics(client, backups, games).serving(*address))
        stack.callback(asyncio.create_task(_keep_reporting(database, status, changed)).cancel)
        if backups:
            stack.callback(asyncio.create_task(_keep_backing_up(backups, changed)).cancel)
        yield


def report(database: Path, status: Status) -> None:
    with suppress(OSError):  # `chalkyard status` then says that the bot does not answer
        write_status(database, status)


async def _keep_reporting(
    database: Path, status: Callable[[], Status], changed: asyncio.Event
) -> None:
    while True:
        changed.clear()
        await asyncio.to_thread(report, database, status())
        with suppress(TimeoutError):
            async with asyncio.timeout(EVERY_SECONDS):
                await changed.wait()


async def _keep_backing_up(backups: DailyBackups, changed: asyncio.Event) -> None:
    while True:
        await backups.make_if_due(int(time.time()))
        changed.set()
        await asyncio.sleep(BACKUP_AGAIN_SECONDS if backups.failure else BACKUP_LOOK_SECONDS)
