"""A backup each UTC day that the bot runs, of which the newest few are kept."""

import asyncio
import glob
import logging
import shutil
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.core.db import backups
from bot.core.db.errors import CannotOpen

log = logging.getLogger(__name__)

SPARE_BYTES = 100_000_000
"""To be left free, since a backup that filled the disk would stop every game."""


@dataclass
class DailyBackups:
    database: Path
    folder: Path
    kept: int
    failure: str = ""
    """Why the last try failed, as a sentence for the operator."""

    def made(self) -> list[Path]:
        """The oldest first. Anything else in the folder is somebody else's."""
        pattern = self._name(glob.escape(self._stem), "[0-9]" * 4 + "-[0-9][0-9]" * 2)
        named = (each for each in sorted(self.folder.glob(pattern)) if each.is_file())
        return [each for each in named if backups.is_backup(each)]

    def last_made_at(self) -> int:
        """0 if there is none."""
        try:
            return max((int(each.stat().st_mtime) for each in self.made()), default=0)
        except OSError:
            return 0

    async def make_if_due(self, now: int) -> None:
        today = self.folder / self._name(self._stem, f"{datetime.fromtimestamp(now, UTC):%F}")
        try:
            if today not in await asyncio.to_thread(self.made):
                await asyncio.to_thread(self._check_room)
                await backups.on_request(self.database, today)
                log.info("the daily backup is %s", today)
            await asyncio.to_thread(self._prune, today)
            self.failure = ""
        except (CannotOpen, sqlite3.Error, OSError) as error:
            self.failure = str(error if isinstance(error, CannotOpen) else self._cannot_use(error))
            log.error("the daily backup failed: %s", self.failure)

    def _check_room(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        needed = self.database.stat().st_size + SPARE_BYTES
        if shutil.disk_usage(self.folder).free < needed:
            raise CannotOpen(
                f"A backup needs {needed / 1e6:,.0f} MB free in {self.folder}: make room, or "
                "change CHALKYARD_BACKUPS."
            )

    def _prune(self, today: Path) -> None:
        """Today's stays, even if a clock that was wrong has left later dates."""
        others = [each for each in reversed(self.made()) if each != today]
        for old in others[self.kept - 1 :]:
            old.unlink()

    def _cannot_use(self, error: Exception) -> str:
        if not isinstance(error, OSError):
            return f"The database cannot be read ({error}): run `chalkyard doctor`."
        return (
            f"The folder {self.folder} cannot be used ({error.strerror}): check it, or change "
            "CHALKYARD_BACKUPS."
        )

    @property
    def _stem(self) -> str:
        return self.database.name.removesuffix(".db")

    @staticmethod
    def _name(stem: str, day: str) -> str:
        return f"{stem}.daily-{day}.db"
