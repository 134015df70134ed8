"""Running `chalkyard audit --json` as an operator would, and what it cost."""

import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import bot

# A child's peak memory starts at its parent's, so the audit is given a small parent.
_PARENT = """
import resource, subprocess, sys
with open(sys.argv[1], "w") as out:
    subprocess.run(sys.argv[2:], stdout=out)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class AuditRun:
    seconds: float
    peak_bytes: int
    problems: list[str]
    balances: int
    showed_progress: bool


def run_audit(database: Path) -> AuditRun:
    out = database.with_suffix(".json")
    settings = {
        "CHALKYARD_DB": str(database),
        "PYTHONPATH": str(Path(bot.__file__).parents[1]),
        "TERM": "xterm",
    }
    # The bar is drawn only on a terminal.
    screen, terminal = pty.openpty()
    began = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", _PARENT, out, sys.executable, "-m", "bot", "audit", "--json"],
        cwd=database.parent,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=terminal,
    ) as parent:
        os.close(terminal)
        shown = _read_to_the_end(screen)
        peak, _ = parent.communicate()
    seconds = perf_counter() - began
    try:
        report = json.loads(out.read_text())
    except ValueError:
        raise RuntimeError(f"The audit did not finish:\n{shown[-2000:]}") from None
    return AuditRun(
        seconds=seconds,
        peak_bytes=int(peak) * _RSS_UNIT,
        problems=report["problems"],
        balances=sum(map(len, report["balances"].values())),
        showed_progress=bool(re.search(r"Transfers.*\d%", shown)),
    )


def _read_to_the_end(screen: int) -> str:
    shown = bytearray()
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(screen, 65536):
            shown += chunk
    os.close(screen)
    return shown.decode(errors="replace")
