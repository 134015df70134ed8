"""An install without constraints.txt must not get a release whose private names are unchecked."""

import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.command_line import ROOT


@pytest.mark.parametrize(("name", "part"), [("discord.py", 2), ("aiohttp", 1)])
def test_the_release_after_the_tested_one_is_shut_out(name, part):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    tested = Version(version(name))
    following = ".".join(map(str, (*tested.release[:part], tested.release[part] + 1)))
    assert list(allowed[name].filter([str(tested), following])) == [str(tested)]
