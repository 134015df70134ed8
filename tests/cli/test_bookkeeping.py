import json

import pytest

from tests.support.command_line import one_sentence
from tests.support.moves import resign, start_morra, type_out
from tests.support.sql import copy, query


@pytest.fixture
async def played(yard):
    """Game 1 is over, 2 was declined, and 3 is running with one hand thrown."""
    await yard.start("blockade", stake=2, cap=50)
    await type_out(yard, "1 e", "1 a1", "2 w", "2 b1")
    await resign(yard, yard.bob)
    await yard.tap(yard.bob, await yard.slash(yard.ann, "sales", opponent=yard.bob), "Decline")
    await start_morra(yard, stake=5)
    await yard.type_dm(yard.ann, "3 7")
    return yard


async def test_export_gives_each_started_game_as_a_record_that_replays(played, chalkyard):
    done = chalkyard("export", CHALKYARD_DB=played.path)
    over, running = map(json.loads, done.stdout.splitlines())
    assert over == {
        "id": 1,
        "guild": str(played.guild.id),
        "game": "blockade",
        "rules": 1,
        "options": {"long": 14, "short": 9, "bandages": False},
        "actions": ["1 e", "1 a1", "2 w", "2 b1", "2 resign"],
        "players": [str(played.ann.id), str(played.bob.id)],
        "stake": 2,
        "cap": 50,
        "outcome": {"winners": [1], "reason": "resign", "margin": 36},
    }
    assert (running["id"], running["outcome"], "cap" in running) == (3, None, False)
    assert "3/7" not in done.stdout
    replayed = chalkyard("replay", "-", "--json", input=done.stdout).stdout.splitlines()
    assert [json.loads(line)["outcome"] for line in replayed] == [over["outcome"], None]


async def test_export_goes_on_past_a_damaged_game(played, chalkyard, tmp_path):
    path = copy(played.path, tmp_path / "damaged.db")
    query(path, "DELETE FROM actions WHERE action = '1 a1'")
    done = chalkyard("export", CHALKYARD_DB=path)
    assert "Game 1" in one_sentence(done.returncode, done.stderr)
    assert json.loads(done.stdout)["id"] == 3


@pytest.mark.parametrize("command", ["export", "audit", "rerate", "backup copy.db"])
def test_without_a_database_it_says_so_and_makes_none(chalkyard, tmp_path, command):
    done = chalkyard(*command.split())
    assert "no readable database at chalkyard.db" in one_sentence(done.returncode, done.stderr)
    assert list(tmp_path.iterdir()) == []
