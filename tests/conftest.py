import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.pools import share_pools  # noqa: E402
from tests.support.yard import open_yard  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Or every collection of garbage would walk all the imported modules and tests again.
    gc.freeze()


@pytest.fixture(autouse=True)
def _shared_pools(monkeypatch):
    share_pools(monkeypatch)


@pytest.fixture
async def yard(tmp_path):
    async with open_yard(tmp_path / "yard.db") as opened:
        yield opened
