"""`chalkyard audit` names each thing that is corrupted, and `rerate` rebuilds the standings."""

import json
import os
import subprocess
import sys

import pytest

from bot.app import CHORES
from bot.core.db.opening import only_bot, snapshot
from bot.features.audit import service
from tests.support.coach import solve
from tests.support.command_line import environment, one_sentence
from tests.support.moves import open_blockade, resign, start_lobby, start_morra, win
from tests.support.solo import solo
from tests.support.sql import copy, query, unguarded


@pytest.fixture
async def played(yard):
    """Game 1 is over, 2 was declined and 3 is running with one hand thrown. 4 is reversed."""
    await open_blockade(yard, stake=2, cap=50)
    await resign(yard, yard.bob)
    await yard.tap(yard.bob, await yard.slash(yard.ann, "sales", opponent=yard.bob), "Decline")
    await start_morra(yard, stake=5)
    await yard.type_dm(yard.ann, "3 7")
    await win(yard, yard.cat, yard.dan, stake=20)
    await yard.slash(yard.eve, "admin void", game=4)
    await yard.slash(yard.eve, "admin grant", member=yard.cat, amount=9)
    await yard.slash(yard.cat, "crowns daily")
    await yard.tap(yard.ann, await yard.slash(yard.ann, "review", game=1), "Try from here")
    await solve(yard, yard.ann, await yard.slash(yard.ann, "puzzle"))
    await yard.slash(yard.dan, "crowns give", member=yard.cat, amount=3)
    await yard.tap(yard.dan, await yard.slash(yard.dan, "privacy delete"), "Delete my data")
    return yard


async def test_it_gives_what_is_held_and_every_balance_by_server(played, chalkyard, tmp_path):
    await played.in_the_park(played.ann, "crowns daily")
    await played.slash(played.eve, "crowns balance")
    (tmp_path / ".env").write_text(f"CHALKYARD_DB={played.path}\n")
    done = chalkyard("audit", "--json")
    report = json.loads(done.stdout)
    members = (played.ann, played.bob, played.cat, played.eve)
    here = {str(m.id): crowns for m, crowns in zip(members, (1067, 923, 1112, 1000), strict=True)}
    assert report["balances"].pop(str(played.guild.id)) == here
    assert list(report.pop("balances").values()) == [{str(played.ann.id): 1100}]
    assert (report, done.returncode) == ({"ok": True, "held": 10, "problems": []}, 0)
    done = chalkyard("audit")
    assert (done.stdout, done.stderr) == (
        "All is in order. Games: 3. Members: 5. Crowns held: 10.\n",
        "",
    )


async def test_an_empty_ledger_is_in_order(yard, chalkyard):
    report = json.loads(chalkyard("audit", "--json", CHALKYARD_DB=yard.path).stdout)
    assert report == {"ok": True, "held": 0, "problems": [], "balances": {}}


def again(reason):
    return (
        "INSERT INTO transfers SELECT NULL, guild_id, 'again', source_id, target_id, amount,"
        f" reason, match_id, at, act_id FROM transfers WHERE reason = '{reason}' LIMIT 1"
    )


ANN = "(SELECT id FROM accounts WHERE member_id = 1)"
CORRUPTIONS = {
    # Balances
    "UPDATE accounts SET balance = balance + 1 WHERE member_id = 1": "the balance is 1068",
    "UPDATE accounts SET balance = 0 WHERE kind = 'mint'": "sum to 3112, not to zero",
    "UPDATE transfers SET amount = 2000 WHERE reason = 'gift'": "-1997, which is below zero",
    "DELETE FROM transfers WHERE reason = 'farewell'": "997 crowns did not go back to the mint",
    f"UPDATE entries SET balance = 5 WHERE account_id = {ANN} AND line = 2": "wrong from line 2",
    f"DELETE FROM entries WHERE account_id = {ANN} AND line = 5": "one line for each transfer",
    # Clocks
    "DELETE FROM timers": "Game 3: it has a deadline and no timer",
    # Holds
    "UPDATE accounts SET balance = 9 WHERE match_id = 3": "escrow of game 3: the balance is 9",
    "DELETE FROM transfers WHERE reason = 'hold' AND match_id = 3": "Game 3: a payment is missing",
    "UPDATE seats SET held = 6 WHERE match_id = 3": "Game 3: seat 1 has a hold of 6",
    # Payments
    "UPDATE transfers SET amount = 71 WHERE reason = 'winnings'": "missing (winnings, 72 crowns)",
    again("winnings"): "Game 1: a payment was not due (winnings",
    "UPDATE transfers SET key = 'again' WHERE id = 1": "Transfer 1 does not fit",
    "UPDATE transfers SET amount = 999 WHERE id = 2": "Transfer 2 does not fit",
    "UPDATE transfers SET amount = 500 WHERE reason = 'daily'": "does not fit its reason",
    again("daily"): "a second daily in one day",
    "UPDATE members SET last_daily = NULL": "is not noted as claimed",
    "UPDATE members SET welcomed = 0 WHERE id = 1": "Transfer 1 is not noted as claimed",
    "UPDATE acts SET crowns = 8 WHERE kind = 'grant'": "does not fit its reason",
    again("grant"): "Admin act 2 is a grant that was not paid exactly once",
    "DELETE FROM transfers WHERE reason = 'unlost'": "Game 4: its reversal cost the mint 0",
    "DELETE FROM transfers WHERE reason = 'unwon'": "Game 4: its reversal cost the mint 0",
    "UPDATE transfers SET amount = 19 WHERE reason LIKE 'un%'": "missing (unwon, 20 crowns)",
    "DELETE FROM acts WHERE kind = 'reversal'": "Game 4: a payment was not due (unlost",
    "UPDATE members SET hidden = 1 WHERE id = 1": "Member 1 is not hidden or shown as",
    # Games
    "UPDATE seats SET playing = 0": "Game 3: seat 1 is wrongly marked as done",
    "UPDATE seats SET result = 'won' WHERE match_id = 1": "Game 1: seat 2 has the result won",
    "UPDATE seats SET result = 'x' WHERE match_id = 1": "Game 1: what is stored of it cannot",
    "UPDATE results SET outcome = replace(outcome, '36', '3')": "Game 1: it is stored as over",
    "UPDATE results SET outcome = 'x'": "Game 1: what is stored of it cannot be read",
    "DELETE FROM actions WHERE action = '2 resign'": "Game 1: a payment was not due",
    "DELETE FROM actions WHERE action = '2 c6'": "Game 3: the rules refuse its action 8",
    "DELETE FROM members WHERE id = 2": "points at no row of members",
    # The coach
    "UPDATE reviews SET match_id = 4": "Game 4: its kept review does not fit",
    "UPDATE reviews SET review = '{'": "Game 1: its kept review does not fit",
    "UPDATE practices SET record = '{}'": "Practice 1 cannot be played on",
    "UPDATE practices SET seat = 3 - seat": "Practice 1 cannot be played on",
    "UPDATE puzzle_days SET ending = NULL": "Member 1 has a puzzle result that no try",
    "UPDATE puzzle_days SET member_id = 4": "Member 4 is deleted, and still has data",
}
OF_THE_STANDINGS = {
    "UPDATE ratings SET mu = mu + 0.001 WHERE member_id = 2": "Game 1: seat 2's rating",
    "UPDATE ratings SET sigma = 'x' WHERE member_id = 2": "Game 1: its payments or ratings",
    "DELETE FROM ratings WHERE member_id = 1": "Game 1: seat 1's rating",
    "UPDATE standings SET wins = 9 WHERE board = 'blockade'": "the blockade standing does not",
    "UPDATE standings SET score = 1 WHERE board = 'crowns'": "the crowns standing does not",
    "UPDATE standings SET sort_key = 2": "places are miscounted",
    "UPDATE members SET idle = 1 WHERE id = 1": "places are miscounted",
    "UPDATE standings SET sort_key = 7 WHERE board = 'blockade'": "are miscounted",
}


async def problems(path):
    with snapshot(path, CHORES) as sql:
        return service.audit(sql)


async def test_it_names_each_corruption(played, tmp_path):
    for number, (statement, problem) in enumerate((CORRUPTIONS | OF_THE_STANDINGS).items()):
        path = unguarded(copy(played.path, tmp_path / f"{number}.db"))
        assert not (await problems(path)).problems
        query(path, statement)
        found = "\n".join((await problems(path)).problems)
        assert problem in found, statement
        assert "3/7" not in found


async def test_a_problem_is_printed_and_gives_status_1(played, chalkyard, tmp_path):
    path = unguarded(copy(played.path, tmp_path / "forged.db"))
    query(path, "UPDATE accounts SET balance = balance + 1 WHERE member_id = 1")
    text, as_json = (chalkyard("audit", *flags, CHALKYARD_DB=path) for flags in ([], ["--json"]))
    assert (text.returncode, as_json.returncode, json.loads(as_json.stdout)["ok"]) == (1, 1, False)
    assert f"user {played.ann.id}: the balance is 1068; the transfers give 1067." in text.stdout
    assert "Problems found: 2." in text.stdout


async def test_it_counts_every_problem_but_keeps_only_the_first(played, tmp_path, monkeypatch):
    path = unguarded(copy(played.path, tmp_path / "ruined.db"))
    query(path, "UPDATE transfers SET reason = 'x'")
    whole = await problems(path)
    monkeypatch.setattr(service, "MOST_LISTED", 3)
    cut = await problems(path)
    assert (cut.problems, cut.problem_count) == (whole.problems[:3], len(whole.problems))
    assert cut.problem_count > 3


async def test_on_a_terminal_it_shows_progress_bars_beside_clean_json(played, tmp_path):
    screen, terminal = pytest.importorskip("pty").openpty()
    done = subprocess.run(  # noqa: ASYNC221
        [sys.executable, "-m", "bot", "audit", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        cwd=tmp_path,
        env=environment(CHALKYARD_DB=played.path, TERM="xterm", COLUMNS=60),
        timeout=60,
    )
    shown = os.read(screen, 2**16).decode(errors="replace")
    os.close(screen)
    os.close(terminal)
    assert all(word in shown for word in ("Accounts", "Transfers", "Games", "100%"))
    assert json.loads(done.stdout)["ok"]


def standings_in(path):
    return [query(path, f"SELECT * FROM {table}") for table in ("ratings", "standings")]


async def test_ratings_rebuilt_in_the_order_of_settlement_come_out_the_same(yard, chalkyard):
    porch = yard.guild.create_text_channel("porch")
    await start_morra(yard, porch, clock="1 hour")  # begun first and settled last
    await win(yard, yard.bob, yard.ann, stake=5)
    await start_lobby(yard, 3, stake=7)
    for member, channel in [(yard.ann, None), (yard.bob, None), (yard.bob, porch)]:
        await resign(yard, member, channel)
    kept = standings_in(yard.path)
    query(yard.path, "UPDATE ratings SET mu = 0")
    query(yard.path, "DELETE FROM standings WHERE member_id = 1")
    query(yard.path, "UPDATE standings SET sort_key = 7")
    assert chalkyard("rerate", CHALKYARD_DB=yard.path).returncode == 0
    assert standings_in(yard.path) == kept
    assert [row[2] for row in kept[0] if row[0] == 1] == [1, 2, 3]


async def test_rerate_is_refused_beside_a_running_bot(yard, process):
    with only_bot(yard.path):
        done = process("rerate", CHALKYARD_DB=yard.path)
    assert "already running" in one_sentence(done.returncode, done.stderr)


async def test_it_names_a_game_against_the_computer_that_would_be_rated(yard, chalkyard, tmp_path):
    await solo(yard, "sales")
    damaged = tmp_path / "damaged.db"
    copy(yard.path, damaged)
    query(damaged, "UPDATE matches SET level = NULL")
    assert "Game 1: it has a computer" in chalkyard("audit", CHALKYARD_DB=damaged).stdout
