"""Weeks of a server's play in virtual time, with restarts and failing requests."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.core.db.sql import Sql
from tests.support.idlers import Idlers
from tests.support.idlers_witness import Witness

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("SEED", "1"))
STEPS = int(os.environ.get("STEPS", "300"))
KINDS = [
    *("direction", "square", "roll", "hand"),
    *("take-back allowed", "take-back refused", "take-back lapsed"),
    *("ready check passed", "ready check left", "ready check unanswered"),
    *("time given", "claimed by a player", "claimed by the bot", "lost at once"),
    *("deadline past a night", "ping on waking", "reminder"),
    *("restart at once", "restart with downtime", "failed request"),
]


@pytest.fixture
def tmp_path():
    """In memory if it can be, since no process is killed here."""
    with TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as folder:
        yield Path(folder)


@pytest.fixture
def witness(yard):
    with closing(Sql(yard.path)) as sql:
        yield Witness(yard, sql)


async def test_whatever_members_do_and_however_long_they_wait_every_game_ends(yard, witness):
    idlers, steps = Idlers(yard, SEED, witness), 0
    try:
        while (missing := [kind for kind in KINDS if not witness.met[kind]]) or steps < STEPS:
            assert steps < STEPS + 1500, f"never happened: {missing}"
            await idlers.step()
            steps += 1
        await idlers.go_away()
        witness.check_all_is_over()
    except AssertionError:
        print(*witness.diary, sep="\n")
        raise
    assert (await yard.audit()).held == 0
    assert witness.met["thread archived"]
    print(f"\n{steps} steps: {dict(sorted(witness.met.items()))}")
