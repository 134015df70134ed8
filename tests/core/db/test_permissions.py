"""Files that the bot's user may not use. Modes do not bind root, so the work is done by nobody."""

import asyncio
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.core.db import opening
from bot.core.db.errors import CannotOpen
from tests.support.sql import opened

NOBODY = 65534


def give_up_root():
    # Python and the checkout may lie where only root can read, so what is needed is loaded first.
    scripts = opening.migrations()
    opening.migrations = lambda: scripts
    with TemporaryDirectory() as folder:
        asyncio.run(start(Path(folder) / "first.db"))
    if os.getuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)


async def start(path):
    with opening.only_bot(path):
        await (await opened(path)).aclose()


async def read(path):
    with opening.snapshot(path, {}) as sql:
        sql.value("SELECT count(*) FROM members")


def outcome(command, path):
    try:
        asyncio.run(command(path))
    except CannotOpen as refusal:
        return str(refusal)
    return "done"


@pytest.fixture(scope="module")
def user():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), give_up_root) as process:
        yield lambda command, path: process.submit(outcome, command, path).result()


@pytest.fixture
def path(user):
    # Not `tmp_path`, whose parents are closed to other users.
    with TemporaryDirectory(dir="/tmp") as folder:
        path = Path(folder).resolve() / "yard.db"
        path.parent.chmod(0o777)
        assert user(start, path) == "done"
        yield path


def refusal(what, whose="its"):
    return f"This user may not {what}: change {whose} owner or permissions."


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", ".lock"])
@pytest.mark.parametrize("mode", [0o444, 0o222])
def test_a_start_names_the_file_at_fault_and_mending_that_is_enough(user, path, ending, mode):
    file = Path(f"{path}{ending}")
    file.touch()
    file.chmod(mode)
    assert user(start, path) == refusal(f"write to {file}")
    file.chmod(0o666)
    assert user(start, path) == "done"


def test_what_a_reader_left_beside_a_read_only_database_is_named_with_it(user, path):
    path.chmod(0o400)
    assert user(read, path) == "done"
    assert user(start, path) == refusal(f"write to {path} or {path}-shm or {path}-wal", "their")


@pytest.mark.parametrize("command", [start, read])
def test_a_folder_that_takes_no_new_file_is_named(user, path, command):
    path.parent.chmod(0o555)
    assert user(command, path) == refusal(f"write to the folder {path.parent}")


@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_a_reader_names_the_file_that_it_may_not_read(user, path, ending):
    file = Path(f"{path}{ending}")
    file.touch()
    file.chmod(0)
    assert user(read, path) == refusal(f"read {file}")


def test_through_a_link_the_real_file_is_named(user, path):
    link = path.with_name("link.db")
    link.symlink_to(path)
    Path(f"{path}-shm").touch(0o444)
    assert user(start, link) == refusal(f"write to {path}-shm")
