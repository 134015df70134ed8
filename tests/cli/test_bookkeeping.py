import json

import pytest

from bot.settings import Settings
from tests.support.command_line import ROOT, one_sentence
from tests.support.moves import resign, start_morra, type_out
from tests.support.sql import copy, query, unguarded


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


async def test_audit_gives_what_is_held_and_every_balance(played, chalkyard, tmp_path):
    (tmp_path / ".env").write_text(f"CHALKYARD_DB={played.path}\n")
    done = chalkyard("audit", "--json")
    balances = {str(played.guild.id): {str(played.ann.id): 1067, str(played.bob.id): 923}}
    assert json.loads(done.stdout) == {"ok": True, "held": 10, "balances": balances, "problems": []}
    assert done.returncode == 0
    assert chalkyard("audit").stdout == "All is in order. Games: 2. Members: 2. Crowns held: 10.\n"


CORRUPTIONS = {
    "UPDATE accounts SET balance = balance + 1 WHERE member_id = 1": "the balance is 1068",
    "UPDATE accounts SET balance = 0 WHERE kind = 'mint'": "sum to 2000, not to zero",
    "UPDATE transfers SET amount = 71 WHERE reason = 'winnings'": "missing (winnings, 72 crowns)",
    "DELETE FROM transfers WHERE reason = 'hold' AND match_id = 3": "Game 3: a payment is missing",
    "UPDATE transfers SET key = 'again' WHERE id = 1": "Transfer 1 does not fit",
    "UPDATE seats SET playing = 0": "Game 3: seat 1 is wrongly marked as done",
    "UPDATE seats SET held = 6 WHERE match_id = 3": "Game 3: seat 1 has a hold of 6",
    "UPDATE seats SET result = 'won' WHERE match_id = 1": "Game 1: seat 2 has the result won",
    "UPDATE results SET outcome = replace(outcome, '36', '3')": "Game 1: it is stored as over",
    "UPDATE results SET outcome = 'x'": "Game 1: what is stored of it cannot be read",
    "DELETE FROM actions WHERE action = '2 resign'": "Game 1: a payment was not due",
    "DELETE FROM actions WHERE action = '2 c6'": "Game 3: the rules refuse its action 8",
    "DELETE FROM members WHERE id = 2": "points at no row of members",
}


async def test_audit_names_each_corruption(played, chalkyard, tmp_path):
    for number, (statement, problem) in enumerate(CORRUPTIONS.items()):
        path = unguarded(copy(played.path, tmp_path / f"{number}.db"))
        query(path, statement)
        done = chalkyard("audit", "--json", CHALKYARD_DB=path)
        assert (done.returncode, json.loads(done.stdout)["ok"]) == (1, False), statement
        assert problem in done.stdout, statement
        assert "3/7" not in done.stdout


async def test_export_goes_on_past_a_damaged_game(played, chalkyard, tmp_path):
    path = copy(played.path, tmp_path / "damaged.db")
    query(path, "DELETE FROM actions WHERE action = '1 a1'")
    done = chalkyard("export", CHALKYARD_DB=path)
    assert "Game 1" in one_sentence(done.returncode, done.stderr)
    assert json.loads(done.stdout)["id"] == 3


@pytest.mark.parametrize("command", ["export", "audit"])
def test_without_a_database_it_says_so_and_makes_none(chalkyard, tmp_path, command):
    done = chalkyard(command)
    assert "no readable database at chalkyard.db" in one_sentence(done.returncode, done.stderr)
    assert list(tmp_path.iterdir()) == []


def test_the_example_lists_every_setting_with_its_default(monkeypatch):
    example = ROOT / ".env.example"
    lines = [line for line in example.read_text().splitlines() if line and line[0] != "#"]
    names = [name.upper() for name in Settings.model_fields]
    assert [line.partition("=")[0] for line in lines] == names
    for name in names:
        monkeypatch.delenv(name, raising=False)
    assert Settings(_env_file=example) == Settings(_env_file=None)
