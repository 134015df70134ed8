"""`/privacy`."""

import gzip
import json

import pytest

from bot.app import CHORES
from bot.core.db.opening import snapshot
from bot.core.db.sql import Sql
from bot.features.members.model import Person
from bot.features.privacy import views
from bot.features.privacy.service import Privacy
from bot.features.privacy.store import preview_deletion
from bot.features.standings.store.ratings import rerate_all
from bot.features.turns.service import Turns
from tests.support.command_line import chalkyard_in, one_sentence
from tests.support.moves import resign, start_lobby, start_morra, win
from tests.support.sql import query
from tests.support.standings import DAY, entries, standings, statement


@pytest.fixture(autouse=True)
def a_careless_sqlite(monkeypatch):
    """Some builds overwrite what is deleted by default, and would hide it if the bot did not."""

    def connect(sql, *arguments, real=Sql.__init__):
        real(sql, *arguments)
        sql.execute("PRAGMA secure_delete = OFF")

    monkeypatch.setattr(Sql, "__init__", connect)


@pytest.fixture
def zoe(yard):
    return yard.member("zoe_the_user", nick="Zoë Quixotic")


async def delete(yard, member):
    return await yard.tap(member, await yard.slash(member, "privacy delete"), "Delete my data")


def traces(yard, member):
    """Which of a member's names and ids are anywhere in the database's files."""
    stored = b"".join(path.read_bytes() for path in yard.path.parent.glob(f"{yard.path.name}*"))
    ids = {"id": member.id, "dm": member.user.dm_channel.id}
    needles = {what: [str(id).encode(), id.to_bytes(8)] for what, id in ids.items()}
    needles |= {"name": [b"Quixotic"], "username": [b"zoe_the_user"]}
    return {what for what, forms in needles.items() if any(form in stored for form in forms)}


async def test_the_export_is_a_private_file_with_all_that_is_stored(yard, zoe):
    await win(yard, zoe, yard.bob, stake=10)
    await yard.tap(zoe, await yard.slash(yard.ann, "sales", opponent=zoe), "Decline")
    await yard.slash(zoe, "crowns daily")
    await yard.slash(yard.eve, "admin grant", member=zoe, amount=3, reason="a prize")
    await yard.slash(yard.eve, "admin grant", member=yard.cat, amount=1, reason=zoe.mention)
    await yard.slash(yard.eve, "admin grant", member=yard.cat, amount=1)
    seen = await yard.slash(zoe, "privacy export")
    assert (seen.private, seen.file) == (True, "chalkyard-data.json")
    data = json.loads(seen.png)
    assert (data["user"], data["name"], data["username"]) == (
        str(zoe.id),
        "Zoë Quixotic",
        "zoe_the_user",
    )
    assert (data["crowns"], data["last_daily"]) == ({"spendable": 1113, "held": 0}, "2026-01-01")
    assert [line["balance"] for line in data["statement"]] == [1000, 990, 1000, 1010, 1110, 1113]
    (game,), (challenge,), (act, mention) = data["games"], data["challenges"], data["admin_acts"]
    assert game.items() >= (await yard.records())[0].items()
    assert (game["seat"], game["rating"]) == (1, {"before": 1500, "after": 1579})
    assert (challenge["status"], act["reason"]) == ("declined", "a prize")
    assert mention["member"] == str(yard.cat.id)
    assert {(each["board"], each["week"], each["score"]) for each in data["standings"]} == {
        *[("sales", None, 1579), ("sales", "2025-12-29", 79)],
        *[("crowns", None, 1113), ("crowns", "2025-12-29", 10)],
    }


async def test_no_export_holds_a_hand_that_was_never_shown(yard):
    await start_morra(yard)
    await yard.type_dm(yard.ann, "1 6")
    await yard.type_dm(yard.bob, "2 7")
    await yard.type_dm(yard.ann, "4 9")
    for _ in ("while it runs", "after its end"):
        for member in (yard.ann, yard.bob):
            text = (await yard.slash(member, "privacy export")).png.decode()
            assert ("2/7" in text, "4/9" in text) == (True, False)
        await yard.slash(yard.eve, "admin void", game=1)


async def test_an_export_too_large_for_discord_is_compressed(yard, monkeypatch):
    monkeypatch.setattr(views, "LARGEST_FILE", 1000)
    await win(yard, yard.ann, yard.bob)
    seen = await yard.slash(yard.ann, "privacy export")
    assert seen.file == "chalkyard-data.json.gz"
    assert len(json.loads(gzip.decompress(seen.png))["games"]) == 1


@pytest.mark.parametrize("command", ["privacy export", "privacy delete"])
async def test_a_stranger_is_told_that_nothing_is_stored_and_still_nothing_is(yard, zoe, command):
    assert "I store no id" in (await yard.slash(zoe, command)).text
    assert traces(yard, zoe) == set()


async def test_it_asks_first_and_cancel_deletes_nothing(yard):
    await win(yard, yard.ann, yard.bob, stake=10)
    asked = await yard.slash(yard.ann, "privacy delete")
    assert (asked.private, "lose your 1,010 crowns" in asked.text) == (True, True)
    answer = await yard.tap(yard.ann, asked, "Cancel")
    assert (answer.text, answer.labels) == ("Nothing was deleted.", [])
    assert await yard.crowns(yard.ann) == [1010]


async def test_no_id_or_name_is_left_in_the_files_or_in_anything_shown(yard, zoe):
    await start_morra(yard, players=(zoe, yard.bob), stake=10)
    await yard.wait(60)  # so that she is pinged by DM
    await resign(yard, yard.bob)
    await yard.tap(zoe, await yard.slash(yard.ann, "sales", opponent=zoe), "Decline")
    await yard.slash(zoe, "crowns give", member=yard.cat, amount=5)
    await yard.slash(yard.eve, "admin grant", member=zoe, amount=1, reason="ZOË QUIXOTIC won")
    await yard.slash(
        yard.eve, "admin grant", member=yard.cat, amount=1, reason=f"for {zoe.mention}"
    )
    assert traces(yard, zoe) == {"id", "dm", "name", "username"}

    assert "is deleted" in (await delete(yard, zoe)).text
    assert traces(yard, zoe) == set()
    assert (await yard.records())[0]["players"] == [None, str(yard.bob.id)]
    assert entries(await yard.slash(yard.eve, "admin log")) == [
        "eve granted 1 crown to cat. “for \\[deleted\\]”",
        "eve granted 1 crown to Former member 1. “\\[deleted\\] won”",
    ]
    for board in ("sales", "crowns"):
        for period in ("all", "week"):
            assert "Zo" not in str(await standings(yard, yard.bob, board, period=period))
    await yard.slash(yard.eve, "admin void", game=1)
    assert "**Former member 1** wins" in yard.public()[1].text


async def test_what_a_reader_or_free_space_kept_goes_at_the_next_start(yard, zoe):
    await yard.slash(zoe, "crowns daily")
    query(yard.path, "CREATE TABLE stray AS SELECT * FROM members")
    query(yard.path, "DROP TABLE stray")
    with snapshot(yard.path, CHORES):
        assert "is deleted" in (await delete(yard, zoe)).text
    assert "name" in traces(yard, zoe)
    await yard.restart()
    assert traces(yard, zoe) == set()


async def test_others_keep_their_crowns_ratings_and_whole_statements(yard, zoe):
    await win(yard, yard.bob, zoe, stake=10)
    await yard.slash(zoe, "crowns give", member=yard.bob, amount=5)
    before = await statement(yard, yard.bob), (await standings(yard, yard.bob))[:1]
    await delete(yard, zoe)
    await yard.core.db.write(rerate_all)
    renamed = [line.replace("Zoë Quixotic", "Former member 2") for line in before[0]]
    assert (await statement(yard, yard.bob), await standings(yard, yard.bob)) == (
        renamed,
        before[1],
    )
    assert await yard.balances() == {yard.guild.id: {yard.bob.id: 1015}}


async def test_looking_things_up_afterwards_stores_nothing_again(yard, zoe):
    await win(yard, zoe, yard.bob)
    await delete(yard, zoe)
    assert "**0 crowns**" in (await yard.slash(zoe, "crowns balance")).text
    for command in ("crowns history", "leaderboard", "profile", "privacy export"):
        await yard.slash(zoe, command)
    assert traces(yard, zoe) == set()


async def test_what_others_do_does_not_put_them_back_on_a_leaderboard(yard):
    await yard.slash(yard.ann, "crowns balance")
    await delete(yard, yard.ann)
    await yard.slash(yard.bob, "crowns give", member=yard.ann, amount=1)
    assert await standings(yard, yard.bob, "crowns") == ["1. bob (you): 999 crowns"]


async def test_it_waits_for_their_last_game_which_ends_with_their_name_on_it(yard, zoe):
    porch = yard.guild.create_text_channel("porch")
    board = await start_morra(yard, players=(zoe, yard.bob), stake=10)
    await yard.start("blockade", zoe, yard.cat, porch)
    assert "after the end of game 1 and game 2" in (await delete(yard, zoe)).text
    await yard.restart()
    await resign(yard, zoe, porch)
    await yard.type_dm(zoe, "3 7")
    assert await yard.crowns(zoe) == [990]
    answer = await resign(yard, zoe)
    for seen in (answer, yard.now(board), yard.dm(zoe)):
        assert "**Zoë Quixotic** resigned" in seen.text
    assert traces(yard, zoe) == set()
    assert await yard.crowns(yard.bob) == [1010]


async def test_a_game_that_they_dropped_out_of_holds_it_up_until_the_clock_ends_it(yard):
    await start_lobby(yard, 3, stake=10)
    await resign(yard, yard.cat)
    assert "after the end of game 1" in (await delete(yard, yard.cat)).text
    await yard.wait(600)
    assert (await yard.records())[0]["players"][2] is None


async def test_it_is_carried_out_after_a_crash_between_the_end_and_its_posting(yard, zoe):
    await yard.start("blockade", zoe)
    await delete(yard, zoe)
    await yard.as_the_bot(yard.core.get(Turns).resign(1, zoe.id, None))
    await yard.core.get(Privacy).erase_due()
    assert "name" in traces(yard, zoe)
    await yard.restart()
    assert ("Zoë" in yard.board().text, traces(yard, zoe)) == (True, set())


async def test_it_is_carried_out_after_a_crash_just_after_the_request(yard, zoe):
    await yard.slash(zoe, "crowns daily")
    person = Person(yard.guild.id, "", zoe.id, "", "", 0)
    await yard.core.get(Privacy).leave(
        person, (await yard.core.db.read(preview_deletion, person)).digest
    )
    await yard.restart()
    assert traces(yard, zoe) == set()


async def test_a_ping_that_cannot_be_cleared_from_their_dm_is_forgotten(yard, zoe):
    await start_morra(yard, players=(zoe, yard.bob))
    await yard.wait(60)
    dm = f"/channels/{zoe.user.dm_channel.id}/*"
    yard.env.inject_error("DELETE", dm, status=503, times=None)
    await resign(yard, yard.bob)
    await delete(yard, zoe)
    assert traces(yard, zoe) == set()


async def test_while_it_waits_nothing_new_starts_and_it_can_be_cancelled(yard):
    porch = yard.guild.create_text_channel("porch")
    await yard.start("blockade")
    await delete(yard, yard.ann)
    open_one = await yard.slash(yard.dan, "sales", porch)
    for own in (
        await yard.slash(yard.ann, "sales", porch),
        await yard.tap(yard.ann, open_one, "Join"),
    ):
        assert "asked me to delete" in own.text
    for others in (
        await yard.slash(yard.cat, "sales", porch, opponent=yard.ann),
        await yard.slash(yard.cat, "crowns give", member=yard.ann, amount=1),
    ):
        assert "taking no new games or gifts" in others.text
    await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Cancel the deletion")
    await resign(yard, yard.ann)
    assert await yard.crowns(yard.ann) == [1000]


async def test_cancelling_too_late_says_that_it_is_done(yard):
    await yard.start("blockade")
    waiting = await delete(yard, yard.ann)
    await resign(yard, yard.bob)
    await yard.slash(yard.bob, "sales", opponent=yard.ann)  # which stores her anew
    assert "has been deleted" in (await yard.tap(yard.ann, waiting, "Cancel the deletion")).text


async def test_a_refused_challenge_or_gift_stores_nothing_of_whom_it_named(yard, zoe):
    await yard.slash(yard.ann, "blockade", opponent=zoe, stake=1000)
    await yard.slash(yard.ann, "crowns give", member=zoe, amount=1001)
    assert (yard.public(), traces(yard, zoe)) == ([], set())


async def test_an_opponents_failing_dm_does_not_hold_it_up(yard, zoe):
    await start_morra(yard, players=(zoe, yard.bob))
    await delete(yard, zoe)
    dm = f"/channels/{yard.bob.user.dm_channel.id}/*"
    yard.env.inject_error("PATCH", dm, status=503, times=None)
    await resign(yard, zoe)
    assert ("resigned" in yard.dm(yard.bob).text, traces(yard, zoe)) == (False, set())


async def test_the_operator_can_do_it_for_someone_who_has_left(yard, zoe, tmp_path):
    def forget():
        return chalkyard_in(tmp_path)("forget", zoe.id, CHALKYARD_DB=yard.path)

    await yard.in_the_park(zoe, "crowns daily")
    await yard.start("blockade", zoe)
    assert [line[-2:] for line in forget().stdout.splitlines()] == ["1.", "1."]
    await yard.wait(600)
    assert traces(yard, zoe) == set()
    done = forget()
    assert "No server has" in one_sentence(done.returncode, done.stderr)


async def test_they_leave_every_open_challenge(yard, zoe):
    own = await yard.slash(zoe, "blockade")
    invited = await yard.slash(yard.ann, "blockade", opponent=zoe)
    lobby = await yard.slash(zoe, "sales", players=3)
    await yard.tap(yard.bob, lobby, "Join")
    assert "is deleted" in (await delete(yard, zoe)).text
    assert "**Former member 1** cancelled" in yard.now(own).text
    assert "**Former member 1** declined" in yard.now(invited).text
    assert yard.now(lobby).text.startswith(f"{yard.bob.mention} challenges anyone")
    assert traces(yard, zoe) == set()


async def test_their_old_games_take_no_rematch_and_old_dm_buttons_do_nothing(yard, zoe):
    board = await start_morra(yard, players=(zoe, yard.bob))
    dm = yard.dm(zoe)
    await resign(yard, yard.bob)
    await delete(yard, zoe)
    assert "has left" in (await yard.tap(yard.bob, board, "Rematch")).text
    assert "not playing" in (await yard.tap(zoe, board, "Rematch")).text
    assert "not playing" in (await yard.together((zoe, dm, "3 fingers")))[0].text
    assert traces(yard, zoe) == set()


@pytest.mark.parametrize("gone", ["winner", "loser"])
async def test_their_game_can_still_be_reversed(yard, gone):
    await win(yard, yard.ann, yard.bob, stake=10)
    leaver, stayer = (yard.ann, yard.bob) if gone == "winner" else (yard.bob, yard.ann)
    await delete(yard, leaver)
    told = (await yard.slash(yard.eve, "admin void", game=1)).text
    assert ("paid back" in told, "gets nothing back" in told) == (gone == "winner", gone == "loser")
    assert "/admin grant" not in told
    assert await yard.balances() == {yard.guild.id: {stayer.id: 1000}}


async def test_it_leaves_other_servers_alone(yard):
    await yard.slash(yard.ann, "crowns balance")
    await delete(yard, yard.ann)
    await yard.in_the_park(yard.ann, "crowns daily")
    await yard.slash(yard.ann, "crowns daily")
    await delete(yard, yard.ann)
    await yard.wait(DAY)
    assert "1,200 crowns to spend" in (await yard.in_the_park(yard.ann, "crowns daily")).text


async def test_their_name_goes_from_the_reasons_for_other_acts_too(yard, zoe):
    await yard.slash(zoe, "crowns daily")
    await yard.start("blockade")
    await yard.slash(yard.eve, "admin void", game=1, reason="zoe_the_user complained")
    await yard.slash(yard.eve, "admin settings", gifts=False, reason=f"<@!{zoe.id}>, Zoë Quixotic.")
    await yard.slash(yard.eve, "admin grant", member=yard.cat, amount=1, reason="Zoë helped")
    asked = await yard.slash(zoe, "privacy delete")
    assert "cannot find an old name, another spelling" in asked.text
    await yard.tap(zoe, asked, "Delete my data")
    assert traces(yard, zoe) == set()
    reasons = [line.partition("“")[2] for line in entries(await yard.slash(yard.eve, "admin log"))]
    assert [each.replace("\\", "") for each in reasons] == [
        "Zoë helped”",
        "[deleted], [deleted].”",
        "[deleted] complained”",
    ]


async def test_a_name_is_taken_out_as_a_whole_word_and_without_its_emoji(yard):
    lee = yard.member("someone", nick="Lee 🔥")
    await yard.slash(lee, "crowns daily")
    await yard.slash(yard.eve, "admin settings", gifts=False, reason="lee fleeced Leeds")
    await delete(yard, lee)
    assert "“\\[deleted\\] fleeced Leeds”" in (await yard.slash(yard.eve, "admin log")).text


@pytest.mark.parametrize("since", ["crowns came", "a game began", "they came back"])
async def test_an_old_question_deletes_nothing_and_is_asked_again(yard, since):
    await yard.slash(yard.ann, "crowns balance")
    old = await yard.slash(yard.ann, "privacy delete")
    if since == "they came back":
        await delete(yard, yard.ann)
    if since == "a game began":
        await yard.start("blockade")
    else:
        await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=1000)
    (crowns,) = await yard.crowns(yard.ann)
    again = await yard.tap(yard.ann, old, "Delete my data")
    assert ("I deleted nothing" in again.text, f"your {crowns:,} crowns" in again.text) == (
        True,
    ) * 2
    assert query(yard.path, "SELECT leaving FROM members WHERE name = 'ann'") == [(0,)]
    assert "delete" in (await yard.tap(yard.ann, again, "Delete my data")).text
    assert query(yard.path, "SELECT 1 FROM members WHERE name = 'ann' AND NOT leaving") == []


async def test_cancel_on_a_leftover_question_does_not_deny_the_deletion(yard):
    await yard.slash(yard.ann, "crowns balance")
    leftover = await yard.slash(yard.ann, "privacy delete")
    await delete(yard, yard.ann)
    assert "has been deleted" in (await yard.tap(yard.ann, leftover, "Cancel")).text


async def test_the_buttons_of_an_earlier_release_still_lead_somewhere(yard):
    await yard.slash(yard.ann, "crowns balance")
    old = await yard.slash(yard.ann, "privacy delete")
    for argument in ("", "waiting"):
        (kept,) = await yard.together((yard.ann, old, f"cy1:0:0:0:keep:{argument}"))
        assert kept.text == "Nothing was deleted."
    (asked,) = await yard.together((yard.ann, old, "cy1:0:0:0:erase:"))
    assert "is deleted" in (await yard.tap(yard.ann, asked, "Delete my data")).text


async def test_one_that_the_operator_asked_for_is_carried_out_at_a_start(yard, zoe):
    await yard.slash(zoe, "crowns daily")
    query(yard.path, "UPDATE members SET leaving = 1")
    await yard.restart()
    assert traces(yard, zoe) == set()
