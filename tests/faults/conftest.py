import pytest

from tests.support.remote import open_remote_yard


@pytest.fixture
async def remote(tmp_path):
    """Two shards, and waits that are a tenth as long."""
    async with open_remote_yard(tmp_path / "yard.db", shards=2, haste=10) as yard:
        yield yard
