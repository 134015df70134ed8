"""Running `chalkyard` as a real process."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def environment(**settings):
    """None of the caller's own settings, so that no test can use a real token or database."""
    ours = ("DISCORD_", "CHALKYARD_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "PYTHONPATH": str(ROOT), **{k: str(v) for k, v in settings.items()}}


def chalkyard_in(folder):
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
