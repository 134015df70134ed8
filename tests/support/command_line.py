"""Running `chalkyard`, in the tests' own process or as a real one."""

import io
import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from bot.cli import main

ROOT = Path(__file__).resolve().parents[2]


def environment(**settings):
    """None of the caller's own settings, so that no test can use a real token or database."""
    ours = ("DISCORD_", "CHALKYARD_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "PYTHONPATH": str(ROOT), **{k: str(v) for k, v in settings.items()}}


def _status():
    """What Python does when `main` ends."""
    try:
        main()
    except SystemExit as end:
        if not isinstance(end.code, str):
            return end.code or 0
        print(end.code, file=sys.stderr)
        return 1
    return 0


def chalkyard_in(folder):
    """The real `main`, without the time that a new process spends on its imports."""

    def chalkyard(*arguments, input="", **settings):
        argv = ["chalkyard", *map(str, arguments)]
        stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(input.encode())), "utf-8")
        out, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
        with (
            chdir(folder),
            patch.dict(os.environ, environment(**settings), clear=True),
            patch.multiple(sys, argv=argv, stdin=stdin, stdout=out, stderr=errors),
            patch.object(logging.root, "handlers", []),  # so that warnings reach `errors`
            ThreadPoolExecutor(1) as thread,  # since a command starts an event loop of its own
        ):
            status = thread.submit(_status).result()
        printed = (each.buffer.getvalue().decode() for each in (out, errors))
        return subprocess.CompletedProcess(argv, status, *printed)

    return chalkyard


def process_in(folder):
    """For what only a process shows: its imports, its log, or running beside the bot."""

    def chalkyard(*arguments, input="", **settings):
        return subprocess.run(
            [sys.executable, "-m", "bot", *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            cwd=folder,
            env=environment(**settings),
            timeout=60,
        )

    return chalkyard


def one_sentence(code, errors):
    """The message of a command that failed as it should."""
    assert code == 1
    assert "Traceback" not in errors
    (line,) = errors.strip().splitlines()
    return line
