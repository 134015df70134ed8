"""What a running bot tells `chalkyard status`, in a file beside its database."""

import json
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bot import __version__

EVERY_SECONDS, STALE_SECONDS = 10, 60
_LENGTH = 4096
"""It is padded and rewritten in place, so that it can tell of a disk that is full."""


@dataclass(frozen=True)
class Status:
    connected: bool = False
    backup_failure: str = ""
    version: str = __version__
    at: float = field(default_factory=time.time)

    @property
    def is_stale(self) -> bool:
        """As that of a bot whose event loop hangs."""
        return time.time() - self.at > STALE_SECONDS


def _path(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


def write_status(database: Path, status: Status) -> None:
    _path(database).touch(mode=0o600)
    with _path(database).open("r+", encoding="ascii") as file:
        file.write(json.dumps(asdict(status)).ljust(_LENGTH))
        file.truncate()


def read_status(database: Path) -> Status | None:
    try:
        return Status(**json.loads(_path(database).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
