"""A feature is one folder and one line, and a slip in it stops the bot with a reason."""

import sys
from contextlib import asynccontextmanager

import pytest

from bot.app import FEATURES
from tests.support.command_line import ROOT
from tests.support.features import listing
from tests.support.standings import entries
from tests.support.yard import open_yard

COG = "from bot.core.discord.cogs import *\nclass Extra(Cog):\n"
SETTING = "from bot.features.servers.model import Setting\n"


@pytest.fixture
def with_a_feature(tmp_path, monkeypatch):
    @asynccontextmanager
    async def opened(**files):
        (tmp_path / "extra").mkdir()
        for name, text in {"__init__": "", **files}.items():
            (tmp_path / "extra" / f"{name}.py").write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        with listing("extra"):
            async with open_yard(tmp_path / "yard.db") as yard:
                yield yard

    yield opened
    for name in [name for name in sys.modules if name.partition(".")[0] == "extra"]:
        del sys.modules[name]


def test_every_folder_is_a_package_and_is_listed():
    folders = {path.parent for path in (ROOT / "bot/features").glob("*/*.py")}
    assert {f"bot.features.{each.name}" for each in folders} == set(FEATURES)
    assert all((each / "__init__.py").exists() for each in folders)


async def test_its_setting_and_its_command_are_shown_with_the_others(with_a_feature):
    cog = f"{COG} @command('wave', 'Waves.')\n async def wave(self, reply): await reply.note('Hi')"
    settings = f"{SETTING}WAVES = Setting('waves', 3, 'Waves', 'How many.', (1, 9))"
    async with with_a_feature(cog=cog, settings=settings) as yard:
        assert (await yard.slash(yard.ann, "wave")).text == "Hi"
        more = await yard.tap(yard.ann, await yard.slash(yard.ann, "help"), "More commands")
        assert "- `/wave`: Waves." in more.text
        assert "Waves: 3" in entries(await yard.slash(yard.eve, "admin settings"))
        changed = await yard.slash(yard.eve, "admin settings", waves=5)
        assert "Waves: 5 (changed)" in entries(changed)
        assert "set Waves: 5." in (await yard.slash(yard.eve, "admin log")).text


@pytest.mark.parametrize(
    ("file", "text", "why"),
    [
        ("cog", f"{COG} @on_timer('game')\n async def due(self, n): ...", "name 'game'"),
        ("cog", f"{COG} @button('move')\n async def tap(self, tap): ...", "name 'move'"),
        ("cog", f"{COG} @command('a', 'a' * 101)\n async def a(self, reply): ...", "100 char"),
        ("settings", f"{SETTING}A = Setting('gifts', 1, 'A', 'A.')", "name 'gifts'"),
        ("views", "REFUSALS = {'not_your_turn': 'No.'}", "name 'not_your_turn'"),
    ],
    ids=["timer", "verb", "description", "setting", "refusal"],
)
async def test_a_slip_is_named_at_the_start(with_a_feature, file, text, why):
    with pytest.raises(ValueError, match=why):
        async with with_a_feature(**{file: text}):
            pass
