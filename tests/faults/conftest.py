import pytest

from tests.support.remote import open_remote_yard
from tests.support.tournament_hall import hall_in


@pytest.fixture
async def remote(tmp_path):
    """Two shards, and waits that are a tenth as long."""
    async with open_remote_yard(tmp_path / "yard.db", shards=2, haste=10) as yard:
        yield yard


@pytest.fixture
def hall(monkeypatch, yard):
    with hall_in(yard, monkeypatch) as opened:
        yield opened
