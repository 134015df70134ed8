import gc
import os
import shutil

import pytest
from hypothesis import settings

from bot.app import register_features

pytest.register_assert_rewrite("tests.support")

from tests.support.command_line import chalkyard_in  # noqa: E402
from tests.support.pools import share_pools  # noqa: E402
from tests.support.shortcuts import hasten_simcord  # noqa: E402
from tests.support.yard import open_yard  # noqa: E402

register_features()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

IN_MEMORY = "/dev/shm"


def pytest_configure(config):
    hasten_simcord()
    # So that no commit waits for the disk. The slow suites, which kill the bot, keep a real one.
    has_room = os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2**30
    if has_room and config.option.markexpr == "not slow":
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)


def pytest_collection_finish():
    # Or every collection of garbage would walk all the imported modules and tests again.
    gc.freeze()
    # Young objects mostly die unaided, so looking at them less often finds as much.
    gc.set_threshold(50_000, 5, 5)


@pytest.fixture(autouse=True)
def _shared_pools(monkeypatch):
    share_pools(monkeypatch)


@pytest.fixture
async def yard(tmp_path):
    async with open_yard(tmp_path / "yard.db") as opened:
        yield opened


@pytest.fixture
def chalkyard(tmp_path):
    return chalkyard_in(tmp_path)
