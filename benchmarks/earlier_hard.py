"""Blockade's `hard` as it was at an earlier commit, taken from git's history."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from bot.computer.budget import SearchBudget
from bot.games.actions import Move
from bot.games.blockade import Blockade
from bot.games.levels import Level

COMMIT = "dd462ee"
NAME = f"{COMMIT}'s hard"


def choose(view: Blockade, seat: int, budget: SearchBudget) -> tuple[Move, ...]:
    """With the budget's dice, clock and deadline. It plays by today's rules."""
    computer = load()
    thought = computer.Thought(budget.dice, clock=budget.clock)
    thought.deadline = budget.deadline
    return tuple(computer.choose_in_blockade(view, seat, Level.HARD, thought))


def is_available() -> bool:
    """It is not in a shallow clone, or in an unpacked archive."""
    try:
        _git("rev-parse", "--verify", f"{COMMIT}^{{commit}}")
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


@cache
def load() -> ModuleType:
    """That commit's `bot.computer`, under another name."""
    package = f"computer_{COMMIT}"
    with TemporaryDirectory() as folder:
        for name in _git("ls-tree", "-r", "--name-only", f"{COMMIT}:bot/computer").splitlines():
            file = Path(folder, package, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            source = _git("show", f"{COMMIT}:bot/computer/{name}")
            file.write_text(source.replace("bot.computer", package), encoding="utf-8")
        sys.path.insert(0, folder)
        try:
            return import_module(package)
        finally:
            sys.path.remove(folder)


def _git(*arguments: str) -> str:
    return subprocess.check_output(
        ["git", *arguments], cwd=Path(__file__).parents[1], stderr=subprocess.PIPE, encoding="utf-8"
    )
