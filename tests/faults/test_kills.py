"""SIGKILL at seeded moments. `make test-kills` asks for 200, and prints where they landed."""

import asyncio
import os
from collections import Counter
from contextlib import suppress
from random import Random
from time import perf_counter

import pytest

from tests.support.coach import THROWN_RACE, play_through
from tests.support.moves import resign
from tests.support.regulars import Regulars
from tests.support.sql import FORMATS, dump, old_file, query

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("KILLS", "8"))
SEED = int(os.environ.get("SEED", "1"))
IN_MIGRATIONS = KILLS // 4


async def test_killed_in_play_and_in_settlement(remote):
    dice, regulars, landed = Random(SEED), Regulars(remote, SEED), Counter()
    resigned = asyncio.Event()
    regulars.on_resigning = resigned.set
    await remote.start_bot()
    for count in range(KILLS - IN_MIGRATIONS):
        aim = "settlement" if count % 3 == 2 else "play"
        async with regulars.playing(), asyncio.timeout(60):
            resigned.clear()
            if aim == "settlement":
                await resigned.wait()
            await asyncio.sleep(dice.uniform(0, 0.02 if aim == "settlement" else 0.8))
            await remote.kill_bot()
        await remote.start_bot(while_it_logs_in=lambda: landed.update(_unshown(regulars)))
        landed[f"aimed at {aim}"] += 1
        await regulars.check_what_was_seen_is_stored()
    await regulars.finish()
    met = await regulars.check_every_game()
    assert met["games"] >= len(regulars.pairs)
    print(f"\n{dict(met)}: {dict(landed)}")


def _unshown(regulars):
    rows = query(regulars.yard.path, "SELECT id, prompt, status FROM matches WHERE turn > 0")
    if any(regulars.furthest[number] < prompt for number, prompt, _ in rows):
        yield "left a move stored and not shown"
    if any(status != "running" and n not in regulars.seen_over for n, _, status in rows):
        yield "left a result paid and not shown"


async def test_killed_in_a_migration(remote, tmp_path):
    """The next start must leave what an undisturbed one does, and a whole copy of the old file."""
    dice, landed = Random(SEED), Counter()
    versions = sorted(int(each.stem) for each in FORMATS.glob("*.sql"))[:-1]
    undisturbed = {}
    for count in range(IN_MIGRATIONS):
        version = versions[count % len(versions)]
        if version not in undisturbed:
            before = _old_database(remote, tmp_path / f"{version}", version)
            seconds = await _start(remote)
            undisturbed[version] = before, seconds, _contents(remote.path)
        before, seconds, after = undisturbed[version]
        _old_database(remote, tmp_path / f"{version}-{count}", version)

        await _start(remote, kill_after=dice.uniform(0, seconds))
        landed[f"format {version} left as {_format_of_a_copy(remote.path)}"] += 1
        await _start(remote)

        assert _contents(remote.path) == after
        assert dump(remote.path.with_name(f"yard.format-{version}.db")) == before
        assert not (await remote.audit()).problems
    print(f"\n{dict(sorted(landed.items()))}")
    if IN_MIGRATIONS >= 30:  # then some must have come between two steps
        assert landed.keys() & {"format 1 left as 2", "format 1 left as 3", "format 2 left as 3"}


def _old_database(remote, folder, version):
    folder.mkdir()
    remote.path = old_file(folder / "yard.db", version, {})
    query(remote.path, "PRAGMA journal_mode = WAL")
    return dump(remote.path)


async def _start(remote, kill_after=None):
    """As far as logging in. Returns how long it spent on the database."""
    lock = remote.path.with_name("yard.db.lock")
    lock.unlink(missing_ok=True)
    logging_in = remote.stand_in.hold("/users/@me")
    remote.bot = await remote.spawn("run")
    await remote.until(lock.exists, every=0.001)
    since = perf_counter()
    if kill_after is None:
        await remote.until(lambda: not remote.stand_in.held, every=0.001)
        seconds = perf_counter() - since
        await remote.stop_bot()
    else:
        await asyncio.sleep(seconds := kill_after)
        await remote.kill_bot()
    logging_in.set()
    return seconds


def _format_of_a_copy(path):
    """Opening the file itself would mend it in the bot's place."""
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            path.with_name(f"copy.db{ending}").write_bytes(
                path.with_name(path.name + ending).read_bytes()
            )
    return query(path.with_name("copy.db"), "PRAGMA user_version")[0][0]


def _contents(path):
    """A migration draws the key at random."""
    return [line.partition("X'")[0] if '"hash_key"' in line else line for line in dump(path)]


async def test_killed_in_a_review_and_in_a_puzzle(remote):
    await remote.start_bot()
    board = await play_through(remote, "blockade", THROWN_RACE[:8])
    await resign(remote, remote.bob)
    puzzle = await remote.slash(remote.ann, "puzzle")
    await remote.tap(remote.ann, puzzle, puzzle.offered[0])
    await remote.tap(remote.bob, board, "Review")
    await remote.until(lambda: "25%" in remote.messages()[-1].text)
    await remote.kill_bot()
    await remote.start_bot()

    await remote.tap(remote.ann, puzzle, "Undo step")
    assert remote.now(puzzle).png == puzzle.png
    await remote.tap(remote.bob, board, "Review")
    await remote.until(lambda: "accuracy" in remote.messages()[-1].text)
    assert len(query(remote.path, "SELECT * FROM reviews")) == 1
    await remote.stop_bot()
