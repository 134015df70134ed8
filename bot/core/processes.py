"""Starting the processes that do the bot's heavy work."""

import os
import subprocess
import sys
from typing import Any


def start_python(program: str, *, stderr: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(python_command(program), stderr=stderr, **python_options())


def python_command(program: str) -> list[str]:
    # It finds this very code, whatever the working directory holds.
    return [sys.executable, "-P", "-c", program]


def python_options() -> dict[str, Any]:
    """With pipes to its input and output, and without the token."""
    settings = {name: each for name, each in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
    return {
        "env": {**settings, "PYTHONPATH": os.pathsep.join(each or os.curdir for each in sys.path)},
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        # Ctrl-C is for the bot, which then stops it. In a session of its own, Linux would not
        # weigh its priority against the bot's.
        "process_group": 0,
        # The same on Windows, which ignores `process_group`.
        "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    }
