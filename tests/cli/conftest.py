import pytest

from tests.support.command_line import chalkyard_in


@pytest.fixture
def chalkyard(tmp_path):
    return chalkyard_in(tmp_path)
