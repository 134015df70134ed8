import pytest

from tests.support.command_line import process_in
from tests.support.remote import open_remote_yard


@pytest.fixture
def process(tmp_path):
    return process_in(tmp_path)


@pytest.fixture
async def remote(tmp_path):
    async with open_remote_yard(tmp_path / "yard.db") as yard:
        yield yard
