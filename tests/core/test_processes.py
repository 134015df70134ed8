"""Ctrl-C goes to a whole group of processes, and is meant for the bot alone."""

import os
import subprocess

from bot.core.processes import python_options, start_python


def test_a_worker_is_in_a_group_of_its_own():
    with start_python("input()", stderr=subprocess.DEVNULL) as worker:
        assert os.getpgid(worker.pid) == worker.pid


def test_windows_is_asked_for_the_same(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    assert python_options()["creationflags"] == 0x200
