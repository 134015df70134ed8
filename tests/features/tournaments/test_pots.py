"""A tournament's crowns, what guards them, and what becomes of an entrant's data."""

import json
import sqlite3

import pytest

from bot.app import CHORES
from bot.core.db.opening import snapshot
from bot.features.audit.service import audit
from tests.support.moves import resign
from tests.support.seasons import end_season
from tests.support.sql import copy, query, unguarded
from tests.support.standings import entries, standings, statement
from tests.support.tournaments import begin, crowd, post


async def delete(yard, member):
    return await yard.tap(member, await yard.slash(member, "privacy delete"), "Delete my data")


async def test_an_entry_is_held_and_comes_back_each_time_a_member_leaves(yard):
    held = await post(yard, entry=400, name="Cup")
    for _ in range(2):
        await held.join(yard.bob)
        told = await yard.slash(yard.bob, "crowns balance")
        assert "**600 crowns** to spend. Held for games and tournaments: 400" in told.text
        assert "1,000" in (await standings(yard, yard.bob, "crowns"))[0]
        assert "400 crowns back" in (await yard.tap(yard.bob, held.message, "Leave")).text
    assert "not in this tournament" in (await yard.tap(yard.bob, held.message, "Leave")).text
    assert (await statement(yard, yard.bob))[:2] == [
        "+400 → 1,000 · Entry back from tournament 1 “Cup”",
        "−400 → 600 · Entry to tournament 1 “Cup”",
    ]


async def test_the_servers_limits_on_wagers_and_a_members_own_crowns_apply(yard):
    held = await post(yard, entry=900)
    await yard.slash(yard.bob, "crowns give", member=yard.cat, amount=101)
    assert "entry is 900 crowns, and you have 899" in (await held.join(yard.bob)).text
    await yard.slash(yard.eve, "admin settings", highest_stake=899)
    assert "at most 899 crowns" in (await held.join(yard.cat)).text
    await yard.slash(yard.eve, "admin settings", wagers=False)
    assert "switched wagers off" in (await held.join(yard.cat)).text
    told = await yard.slash(yard.eve, "tournament create", game="sales", entry=1)
    assert ("switched wagers off" in told.text, held.record["players"]) == (True, [])


@pytest.mark.parametrize(("count", "paid"), [(4, [17, 9, 6, 0]), (3, [25, 0, 0])])
async def test_the_pot_and_an_admins_prize_go_to_the_first_three_or_to_the_winner(
    yard, count, paid
):
    held = await begin(yard, count, by=yard.eve, format="knockout", entry=7, prize=4)
    assert (await yard.audit()).held == 7 * count
    await held.play_out()
    assert list(held.standings("paid").values()) == paid
    assert await yard.crowns(*crowd(yard, count)) == [993 + each for each in paid]
    assert (await statement(yard, yard.ann))[0].endswith("Prize in tournament 1")
    assert f"🥇 **ann** · {paid[0]} crowns" in held.podium.text
    (logged,) = entries(await yard.slash(yard.eve, "admin log"))
    assert logged.startswith("eve put up a prize of 4 crowns for tournament 1.")


@pytest.mark.parametrize("format", ["swiss", "knockout", "round-robin"])
async def test_if_no_game_was_played_everything_goes_back(yard, format):
    held = await begin(yard, 4, by=yard.eve, format=format, entry=10, prize=500)
    await resign(yard, yard.ann, held.thread(held.pairing_of(yard.ann)))
    await yard.wait(3600)
    assert (held.state, await yard.crowns(*crowd(yard, 4))) == ("finished", [1000] * 4)
    assert "No game was played, so nobody wins. Every entry has gone back." in held.message.text
    assert (len(held.messages), query(yard.path, "SELECT * FROM trophies")) == (1, [])


async def test_a_reset_of_crowns_first_cancels_the_tournaments_that_hold_any(yard):
    running = await begin(yard, 4, entry=300)
    still_open = await post(yard, [yard.bob], by=yard.bob, entry=700)
    free = await post(yard, [yard.bob], by=yard.eve, prize=5)
    asked = await yard.slash(yard.eve, "admin season end", reset_crowns=True)
    assert "2 tournaments hold crowns, and will be cancelled." in asked.text
    assert "2 tournaments were cancelled." in (await end_season(yard, reset_crowns=True)).text
    assert [each.state for each in (running, still_open, free)] == [
        "cancelled",
        "cancelled",
        "open",
    ]
    assert "crowns were reset" in running.message.text
    assert (await yard.crowns(*crowd(yard, 4)), (await yard.audit()).held) == ([1000] * 4, 0)


async def test_a_tournament_goes_on_into_a_new_season(yard):
    held = await begin(yard, 4, format="knockout", entry=25)
    await held.play_round()
    await end_season(yard)
    await held.play_out()
    assert await yard.crowns(*crowd(yard, 4)) == [1025, 1005, 995, 975]


async def test_an_entrant_who_deletes_their_data_is_withdrawn_and_shown_as_a_former_member(yard):
    held = await begin(yard, 4, format="knockout", entry=100, name="Ann's cup", pause=30)
    await held.lose(yard.dan)
    (own,) = json.loads((await yard.slash(yard.ann, "privacy export")).png)["tournaments"]
    assert (own["id"], own["organiser"], own["players"][0]) == (1, True, str(yard.ann.id))
    assert "is deleted" in (await delete(yard, yard.ann)).text
    await held.lose(yard.cat)
    await yard.wait(30)
    assert "bob beat Former member 1." in held.message.description
    assert (held.record["name"], held.record["players"][0]) == ("[deleted]'s cup", None)
    await held.play_out()
    assert held.standings("paid") == {"bob": 320, None: 0, "cat": 80, "dan": 0}
    assert "ann" not in f"{held.message.text} {held.podium.text} {held.podium.description}".lower()


async def test_one_who_cancels_their_deletion_keeps_what_they_win(yard):
    held = await begin(yard, 2, format="knockout", entry=100)
    await yard.tap(yard.ann, await delete(yard, yard.ann), "Cancel the deletion")
    await held.play_out()
    assert held.standings("paid") == {"ann": 200, "bob": 0}


async def test_a_deleted_members_entry_goes_back_to_the_mint(yard):
    running = await begin(yard, 4, entry=100)
    still_open = await post(yard, [yard.cat], entry=50)
    await running.lose(yard.cat)
    await delete(yard, yard.cat)
    await yard.wait(10)
    assert (still_open.record["players"], "cat" in still_open.message.text) == ([], False)
    await yard.slash(yard.eve, "tournament cancel", tournament=1)
    assert query(yard.path, "SELECT balance FROM accounts WHERE kind = 'mint'") == [(-3000,)]


@pytest.fixture
async def three(yard):
    """The first has finished, the second runs, and bob has left the third."""
    await (await begin(yard, 4, by=yard.eve, format="knockout", entry=25, prize=100)).play_out()
    await (await begin(yard, 5, entry=10)).play_round()
    third = await post(yard, [yard.bob, yard.cat], entry=10)
    await yard.tap(yard.bob, third.message, "Leave")
    return yard


def again(reason, number, /, **changes):
    """A transfer like that tournament's first of that reason, under a new key."""
    columns = ("guild_id", "source_id", "target_id", "amount", "reason", "act_id", "at")
    values = {column: column for column in columns} | {"key": "'forged'"} | changes
    return (
        f"INSERT INTO transfers ({', '.join(values)}) SELECT {', '.join(values.values())}"
        f" FROM transfers WHERE reason = '{reason}' AND (SELECT id FROM accounts"
        f" WHERE tournament_id = {number}) IN (source_id, target_id) ORDER BY id LIMIT 1"
    )


BACKWARDS = {"source_id": "target_id", "target_id": "source_id"}
MINT = "(SELECT id FROM accounts WHERE kind = 'mint')"
FORBIDDEN = {
    again("prize", 1): "has ended",
    again("prize_fund", 1): "has ended",
    again("entry", 2): "has been paid",
    again("entry_back", 3): "has been paid",
    again("entry", 3, amount="11"): "no such transfer",
    again("entry", 2, reason="'prize'", **BACKWARDS): "no such transfer",
    again("entry", 2, reason="'entry_back'", amount="20", **BACKWARDS): "no such transfer",
    again("entry", 2, reason="'prize_fund'", source_id=MINT): "no such transfer",
    "UPDATE tournaments SET state = 'cancelled' WHERE id = 2": "still held",
    "REPLACE INTO accounts (guild_id, kind, tournament_id) VALUES (1, 'pot', 2)": "only by",
}


async def test_the_database_itself_refuses_a_second_payment(three, tmp_path):
    for forged, guard in FORBIDDEN.items():
        with pytest.raises(sqlite3.IntegrityError, match=guard):
            query(three.path, forged)
    reopened = copy(three.path, tmp_path / "reopened.db")
    query(reopened, "UPDATE tournaments SET state = 'running' WHERE id = 1")
    for reason in ("prize", "prize_fund"):
        with pytest.raises(sqlite3.IntegrityError, match="has been paid"):
            query(reopened, again(reason, 1))


DAMAGE = {
    "UPDATE pairings SET winners = json_array(second_id) WHERE id = 1": "its games do not give",
    "UPDATE pairings SET forfeit = 1 WHERE id = 1": "its games do not give",
    "UPDATE pairings SET winners = NULL WHERE id = 1": "has no result",
    "UPDATE pairings SET winners = json_array(first_id), forfeit = 1 WHERE winners IS NULL": (
        "neither a game nor a withdrawal"
    ),
    "UPDATE pairings SET winners = '[]' WHERE second_id IS NULL": "neither a game nor a withdrawal",
    "UPDATE pairings SET winners = 'x' WHERE id = 1": "cannot be read",
    "UPDATE pairings SET first_id = 1 WHERE id = 1": "cannot be read",
    "UPDATE matches SET pairing_id = 2 WHERE id = 1": "between other players",
    "UPDATE tournament_players SET seed = 9 WHERE seed = 1": "not paired as its format says",
    "UPDATE pairings SET round = 1, slot = slot + 9 WHERE tournament_id = 2 AND round = 2": (
        "not paired as its format says"
    ),
    "UPDATE tournament_players SET place = 3 WHERE place = 4": "the place and prize (3, 0)",
    "UPDATE tournament_players SET paid = 1 WHERE paid = 0": "the place and prize (4, 1)",
    "UPDATE tournament_players SET held = 0 WHERE tournament_id = 3": "a hold of 0, not of 10",
    "DELETE FROM tournament_players WHERE tournament_id = 3": "(entry) is of 10 crowns, not of 0",
    "UPDATE tournaments SET prize = 0": "(prize_fund) is of 100 crowns, not of 0",
    "UPDATE tournaments SET game = 'chess'": "cannot be read",
    again("prize", 1): "(prize) is of 200 crowns, not of 100",
    "UPDATE accounts SET balance = 0 WHERE tournament_id = 3": "the pot of tournament 3",
    "DELETE FROM trophies WHERE place = 2": "its trophies",
    "DELETE FROM timers WHERE kind = 'tournament'": "its timer",
}


async def test_the_audit_recomputes_every_result_place_and_prize(three, tmp_path):
    for index, (damage, named) in enumerate(DAMAGE.items()):
        path = unguarded(copy(three.path, tmp_path / f"{index}.db"))
        query(path, damage)
        with snapshot(path, CHORES) as sql:
            assert named in str(audit(sql).problems), damage


async def test_the_export_has_each_tournament_on_a_line(yard, chalkyard):
    held = await begin(yard, 3, format="knockout", entry=10, name="Friday")
    thread = held.games[0]["channel"]
    await resign(yard, yard.cat, held.thread(held.games[0]))
    await held.play_out()
    await post(yard, game="sales")
    printed = chalkyard("export", "--tournaments", CHALKYARD_DB=yard.path).stdout
    first, second = map(json.loads, printed.splitlines())
    ann, bob, cat = held.members
    assert first == {
        **{"id": 1, "guild": str(yard.guild.id), "game": "blockade", "format": "knockout"},
        **{"name": "Friday", "state": "finished", "entry": 10, "prize": 0},
        "players": [ann, bob, cat],
        "rounds": [
            [
                {"players": [ann], "game": None, "channel": None, "winners": [ann]},
                {
                    "players": [cat, bob],
                    "game": 1,
                    "channel": thread,
                    "winners": [bob],
                    "forfeit": True,
                },
            ],
            [{"players": [bob, ann], "game": 2, "channel": thread, "winners": [ann]}],
        ],
        "standings": [
            {"player": ann, "place": 1, "points": 2, "paid": 30},
            {"player": bob, "place": 2, "points": 1, "paid": 0},
            {"player": cat, "place": 3, "points": 0, "paid": 0},
        ],
    }
    assert (second["state"], second["rounds"], second["standings"]) == ("open", [], [])
