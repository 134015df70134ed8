"""Work that would come out the same in every test, done once."""

from contextlib import asynccontextmanager
from functools import lru_cache
from unittest.mock import patch

from bot.core.discord import drawing
from bot.stores import Store
from renderers import render

_migrated = []


async def new_database(path):
    """The bot makes the first, and the rest are copies of that."""
    if not _migrated:
        await (await Store.open(path)).close()
        _migrated.append(path.read_bytes())
    path.touch(mode=0o600)
    path.write_bytes(_migrated[0])


@lru_cache(maxsize=1000)
def _picture(scene):
    """Compressed quickly, as a busy bot's are. The pixels are the same."""
    return render(scene, hurried=True)


@asynccontextmanager
async def remembering_pictures():
    with patch.object(drawing, "render", _picture):
        yield
