"""`chalkyard restore`, and what players see at the next start."""

import json

import pytest

from bot.core.calendar import DAY
from tests.support.command_line import one_sentence
from tests.support.moves import open_blockade, resign, start_morra, tap_on, tap_out, win
from tests.support.sql import copy, dump, old_file, query
from tests.support.tournaments import begin

LINE = "I was restored from a backup, so this game is back at this turn"


@pytest.fixture
def back_up(yard):
    return lambda name="backup.db": copy(yard.path, yard.path.with_name(name))


@pytest.fixture
def restore(yard, chalkyard):
    async def restore(backup, down_for=0):
        await yard.core.aclose()
        done = chalkyard("restore", backup, "--yes", CHALKYARD_DB=yard.path)
        assert (done.returncode, done.stderr) == (0, "")
        await yard.restart(down_for)
        return done.stdout

    return restore


def boards(yard):
    return [each for each in yard.public() if each.png]


async def delete(yard, member):
    await yard.tap(member, await yard.slash(member, "privacy delete"), "Delete")


@pytest.mark.parametrize(("clock", "seconds"), [("5 minutes", 300), ("5 min + 5 s", 305)])
async def test_a_rewound_board_is_posted_again_with_a_line_and_a_fresh_clock(
    yard, back_up, restore, clock, seconds
):
    board = await open_blockade(yard, stake=10, clock=clock)
    await yard.wait(200)
    backup = back_up()
    await yard.chat(5)
    later = await tap_on(yard, board, "1 e", "1 c1")
    assert "go back to an earlier turn: 1." in await restore(backup, down_for=5000)

    (again,) = boards(yard)
    assert (LINE in again.text, again.id > later.id) == (True, True)
    assert (again.pinged, again.deadline) == ([yard.ann.id, yard.bob.id], 5200 + seconds)
    assert len(await yard.actions()) == 4
    await yard.restart()
    assert boards(yard) == [again]
    await yard.together((yard.ann, board, "East"), (yard.bob, later, "West"))
    assert len(await yard.actions()) == 4
    assert LINE not in (await tap_on(yard, again, "1 n", "1 c1")).text


async def test_it_counts_what_is_lost_and_leaves_other_boards_alone(yard, back_up, restore):
    untouched = await yard.start("blockade", yard.cat, yard.dan)
    board = await open_blockade(yard, yard.threadless, stake=10)
    backup = back_up()
    await resign(yard, yard.bob, yard.threadless)
    await win(yard, yard.ann, yard.bob, stake=5)
    before, count = dump(yard.path), "SELECT count(*) FROM transfers"
    lost = query(yard.path, count)[0][0] - query(backup, count)[0][0]
    told = await restore(backup)
    assert "Games that would be lost: 1.\nGames that would go back to an earlier turn: 1." in told
    assert (f"crowns that would be lost: {lost}." in told, lost > 3) == (True, True)
    (kept,) = yard.path.parent.glob("yard.replaced-*")
    assert (f"kept as {kept}" in told, dump(kept)) == (True, before)
    assert yard.now(untouched) == untouched
    assert LINE in yard.now(board).text
    assert await yard.outcome() is None


async def test_a_restore_is_undone_by_restoring_what_it_kept(yard, back_up, restore):
    await yard.slash(yard.cat, "crowns daily")
    backup = back_up()
    await win(yard, yard.ann, yard.bob, stake=5)
    await yard.slash(yard.bob, "preferences", notify="off")
    records, balances = await yard.records(), await yard.balances()
    await restore(backup)
    # Dan gets the number that Ann had.
    await yard.slash(yard.dan, "crowns daily")
    await delete(yard, yard.dan)
    await yard.slash(yard.ann, "crowns daily")
    await restore(*yard.path.parent.glob("yard.replaced-*"))
    assert (await yard.records(), await yard.balances()) == (records, balances)
    assert query(yard.path, "SELECT user_id FROM preferences") == [(yard.bob.id,)]
    assert len(list(yard.path.parent.glob("yard.replaced-*.db"))) == 2


async def test_a_deletion_outlasts_any_run_of_restores_and_a_return_outlasts_an_undo(
    yard, back_up, restore
):
    await yard.slash(yard.ann, "crowns daily")
    early = back_up("early.db")
    await yard.slash(yard.cat, "crowns daily")
    late = back_up("late.db")
    for member in (yard.ann, yard.cat):
        await delete(yard, member)
    await yard.slash(yard.ann, "crowns balance")
    await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=7)
    returned = back_up("returned.db")
    for backup in (early, late):
        await restore(backup)
        assert query(yard.path, "SELECT name FROM members WHERE user_id") == []
    await restore(returned)
    assert await yard.crowns(yard.ann) == [7]


async def test_damage_elsewhere_in_the_file_loses_no_deletion(yard, back_up, restore):
    await yard.slash(yard.ann, "crowns daily")
    backup = back_up()
    await delete(yard, yard.ann)
    await yard.core.aclose()
    ((page,),) = query(yard.path, "SELECT rootpage FROM sqlite_master WHERE name = 'transfers'")
    with yard.path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    told = await restore(backup)
    assert ("is damaged" in told, "stay deleted: 1." in told) == (True, True)


async def test_a_database_that_was_begun_afresh_says_that_it_cannot_tell(yard, back_up, restore):
    await yard.wait(5 * DAY)
    await yard.slash(yard.ann, "crowns daily")
    backup, yard.path = back_up(), yard.path.with_name("new.db")
    await yard.restart()
    told = await restore(backup)
    assert ("may be stored again" in told, "was at 2026-01-06" in told) == (True, True)


async def test_a_lobby_and_an_offer_go_back_too(yard, back_up, restore):
    board = await open_blockade(yard, yard.threadless, clock="1 day")
    lobby = await yard.slash(yard.cat, "sales", players=4)
    backup = back_up()
    await yard.tap(yard.dan, lobby, "Join")
    await yard.tap(yard.ann, board, "Call it off")
    await restore(backup)
    assert (yard.now(lobby).text, yard.now(board).text) == (lobby.text, board.text)


async def test_in_morra_the_dms_are_sent_again_and_all_throw_afresh(yard, back_up, restore):
    await start_morra(yard)
    await tap_out(yard, ["1 5/5"], yard.dm)
    backup = back_up()
    await tap_out(yard, ["2 0/0", "1 e"], yard.dm)
    await restore(backup)
    shown = yard.board(), yard.dm(yard.ann), yard.dm(yard.bob)
    assert [LINE in each.text for each in shown] == [True] * 3
    await tap_out(yard, ["2 0/0", "1 2/3"], yard.dm)
    assert (await yard.actions())[8:] == ["2 0/0", "1 2/3"]


async def test_a_challenge_that_has_since_been_accepted_expires(yard, back_up, restore):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=10)
    still_open = await yard.slash(yard.cat, "sales")
    backup = back_up()
    board = await tap_on(yard, await yard.tap(yard.bob, challenge, "Accept"), "1 e", "1 a1", "2 w")
    asked = await yard.slash(yard.bob, "resign")
    await yard.tap(yard.bob, asked, "Resign")
    ended = yard.now(board)
    await restore(backup)
    assert "Accept" not in yard.now(challenge).enabled
    assert yard.now(still_open).enabled == still_open.enabled
    assert "don't know that game" in (await yard.together((yard.ann, board, "Undo")))[0].text
    for seen in (board, asked, ended):
        for button in seen.buttons:
            await yard.together((yard.bob, seen, button["custom_id"]))
    assert await yard.records() == []


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_member_who_has_deleted_their_data_stays_deleted(
    yard, back_up, restore, comes_back
):
    zoe = yard.member("zoe_the_user", nick="Zoë Quixotic")
    await yard.slash(zoe, "preferences", notify="off")
    await yard.slash(yard.eve, "admin grant", member=zoe, amount=1, reason="for Zoë Quixotic")
    board = await yard.start("blockade", zoe, yard.bob, stake=10)
    await yard.slash(zoe, "sales", yard.threadless)
    backup = back_up()
    await resign(yard, zoe)
    await delete(yard, zoe)
    if comes_back:
        await yard.slash(zoe, "crowns daily")
    assert "stay deleted: 1." in await restore(backup)
    for trace in ("Quixotic", "zoe_the_user", str(zoe.id)):
        assert trace.encode() not in yard.path.read_bytes() + "".join(dump(yard.path)).encode()
    assert "a player has since deleted their data" in yard.now(board).text
    assert await yard.crowns(yard.bob) == [1000]


async def test_deleted_preferences_and_changes_of_mind_are_kept_too(yard, back_up, restore):
    await yard.slash(yard.cat, "preferences", notify="off")
    await yard.slash(yard.dan, "preferences", notify="off")
    await open_blockade(yard)
    await delete(yard, yard.ann)
    backup = back_up()
    await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Cancel")
    for member in (yard.bob, yard.cat):
        await delete(yard, member)
    await restore(backup)
    assert query(yard.path, "SELECT name FROM members WHERE leaving") == [("bob",)]
    assert query(yard.path, "SELECT user_id FROM preferences") == [(yard.dan.id,)]


async def test_a_tournament_goes_on_from_where_it_was_without_who_has_left(yard, back_up, restore):
    held = await begin(yard, 4, format="knockout", entry=10)
    backup = back_up()
    await held.play_out()
    await delete(yard, yard.dan)
    await restore(backup)
    assert (held.state, "dan" in held.message.text) == ("running", False)
    await held.play_out()
    assert held.state == "finished"


async def test_with_a_damaged_database_every_board_is_posted_again(yard, back_up, restore):
    await open_blockade(yard)
    backup = back_up()
    await yard.core.aclose()
    yard.path.write_bytes(damaged := yard.path.read_bytes()[:5000])
    assert "no telling what would be lost" in await restore(backup, down_for=DAY)
    assert [LINE in each.text for each in boards(yard)] == [True]
    assert [each.read_bytes() for each in yard.path.parent.glob("*.replaced-*.db")] == [damaged]


@pytest.mark.parametrize("answer", ["", "n\n", "\n"])
def test_without_a_yes_nothing_changes(tmp_path, chalkyard, answer):
    backup, path = (old_file(tmp_path / f"{n}.db", n, {}) for n in (7, 8))
    before = path.read_bytes(), backup.read_bytes()
    done = chalkyard("restore", backup, input=answer, CHALKYARD_DB=path)
    assert "Games that would be lost: 3." in done.stdout
    assert "--yes" in one_sentence(done.returncode, done.stderr)
    assert (path.read_bytes(), backup.read_bytes()) == before
    assert {each.name for each in tmp_path.iterdir()} <= {"7.db", "8.db", "8.db.lock"}


@pytest.mark.parametrize("version", range(1, 12))
def test_a_backup_of_any_format_is_restored_on_a_new_machine(tmp_path, chalkyard, version):
    backup = old_file(tmp_path / "backup.db", version, {})
    records = chalkyard("export", CHALKYARD_DB=backup).stdout
    assert chalkyard("restore", backup, input="y\n").returncode == 0
    assert (tmp_path / "chalkyard.db").stat().st_mode & 0o077 == 0
    assert chalkyard("export").stdout == records
    assert json.loads(chalkyard("audit", "--json").stdout)["ok"]


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(b""), "not a backup"),
        (lambda file: file.write_text("some notes\n" * 99), "is no backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-9000]), "damaged"),
        (lambda file: query(file, "PRAGMA application_id = 1"), "not a backup"),
        (lambda file: query(file, "PRAGMA user_version = 999"), "newer release"),
        (lambda file: query(file, "UPDATE actions SET action = '9 x'"), "name another"),
        (lambda file: (file.unlink(), file.symlink_to("chalkyard.db")), "the database itself"),
    ],
)
def test_a_file_that_will_not_do_is_refused_with_the_reason(tmp_path, chalkyard, harm, told):
    path, backup = old_file(tmp_path / "chalkyard.db", 8, {}), old_file(tmp_path / "b.db", 5, {})
    before = path.read_bytes()
    harm(backup)
    done = chalkyard("restore", backup, "--yes")
    assert told in one_sentence(done.returncode, done.stderr)
    assert path.read_bytes() == before
