"""Whether a big server is as quick as a small one: `python -m benchmarks.ledger`.

One server has 100,000 members and 1,000,000 transfers, and another a tenth of each. Exits 1 if a
target is missed.
"""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.asking import Requests
from benchmarks.audit_run import AuditRun, run_audit
from benchmarks.big_server import FEWEST_MEMBERS, build, opened
from benchmarks.survey import BOARDS, GAME, Survey, survey
from bot.features.standings.model import WEALTH, Leaderboard
from bot.features.standings.store.ratings import rerate_all

MEMBERS = 100_000
SMALLER_BY = 10
SAMPLES = 200
SEED = 1

MOST_MS = 10
"""For both the median and the 95th percentile, at full size."""
MOST_RATIO = 2
"""Between the two sizes' medians."""
MOST_AUDIT_RATIO = 1.5
"""In proportion: between the times per transfer. Quadratic growth would give 10."""
MOST_MEMORY_RATIO = 1.25
"""Bounded: between the peaks, for ten times the data."""


@dataclass(frozen=True)
class Case:
    name: str
    ask: Callable[[Requests], Awaitable[float]]
    most_ms: float | None = MOST_MS
    most_ratio: float | None = MOST_RATIO
    once: bool = False


@dataclass(frozen=True)
class Timing:
    case: Case
    small: Sequence[float]
    full: Sequence[float]
    """In milliseconds."""

    @property
    def ratio(self) -> float:
        return median(self.full) / median(self.small)

    @property
    def met(self) -> bool | None:
        """`None` if it has no target."""
        if self.case.most_ms is None:
            return None
        flat = self.case.most_ratio is None or self.ratio <= self.case.most_ratio
        return flat and p95(self.full) < self.case.most_ms


@dataclass(frozen=True)
class Server:
    path: Path
    found: Survey
    rerate_seconds: float
    audit: AuditRun


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]


def cases() -> Iterator[Case]:
    """Those that move members on the boards come last, so that the survey holds for the rest."""
    who = {"anyone": False, "busiest": True}
    for name, busiest in who.items():
        yield Case(f"balance, {name}", partial(Requests.balance, busiest=busiest))
    yield Case("history, busiest, first page", partial(Requests.history, last=False))
    yield Case("history, busiest, last page", partial(Requests.history, last=True))
    for name, busiest in who.items():
        yield Case(f"default board, {name}", partial(Requests.default_board, busiest=busiest))
    for board in BOARDS:
        name = f"{board.name}, {'week' if board.week else 'all time'}"
        yield Case(f"{name}, first page", partial(Requests.first_page, board=board))
        yield Case(f"{name}, deep page", partial(Requests.deep_page, board=board))
    yield Case("crowns, all time, in the tie", Requests.page_in_the_tie)
    for board in (WEALTH, Leaderboard(GAME)):
        last = partial(Requests.last_place, board=board)
        yield Case(f"last place, {board.name}", last, most_ratio=None)
    for game, seats in (("blockade", 2), ("sales", 3)):
        for name, busiest in who.items():
            settle = partial(Requests.settlement, game=game, seats=seats, busiest=busiest)
            yield Case(f"settlement, {seats} players, {name}", settle)
    untargeted = partial(Case, most_ms=None, most_ratio=None)
    yield untargeted("/profile, busiest", Requests.profile)
    yield untargeted("/admin void, suggestions", Requests.void_suggestions)
    yield untargeted("first board for a day", Requests.page_after_a_lull, once=True)
    yield untargeted("/admin void, newest game", Requests.void_newest, once=True)
    yield untargeted("/admin void, oldest game", Requests.void_oldest, once=True)
    yield untargeted("its longest transaction", Requests.longest_void_step, once=True)
    yield untargeted("/privacy delete, busiest", Requests.deletion, once=True)


async def prepare(folder: Path, members: int) -> Server:
    path = folder / f"{members}.db"
    print(f"Building {members:,} members", file=sys.stderr)
    await build(path, members, SEED)
    async with opened(path) as core:
        began = perf_counter()
        await core.db.write(rerate_all)
        rerate_seconds = perf_counter() - began
    print(f"Auditing {members:,} members", file=sys.stderr)
    return Server(path, survey(path), rerate_seconds, await asyncio.to_thread(run_audit, path))


async def measure(small: Server, full: Server, samples: int) -> list[Timing]:
    print("Timing", file=sys.stderr)
    async with opened(small.path) as one, opened(full.path) as other:
        askers = Requests(one, small.found, SEED), Requests(other, full.found, SEED)
        timings = []
        for case in cases():
            times: tuple[list[float], list[float]] = [], []
            for sample in range(1 if case.once else samples):
                # By turns, so that the machine's moods fall on both sizes alike.
                for size in (0, 1) if sample % 2 else (1, 0):
                    times[size].append(1000 * await case.ask(askers[size]))
            timings.append(Timing(case, *times))
    return timings


def print_data(small: Server, full: Server) -> None:
    print(f"\n{'':38}{'a tenth':>12}{'full':>12}")
    for name, count in full.found.counts.items():
        print(f"{name:38}{small.found.counts[name]:12,}{count:12,}")
    print(f"{'rerate, s':38}{small.rerate_seconds:12.1f}{full.rerate_seconds:12.1f}")


def print_timings(timings: Sequence[Timing]) -> bool:
    print(f"\nTargets: p95 under {MOST_MS} ms; but for the last place, ratio at most {MOST_RATIO}.")
    print(f"{'':32}{'a tenth':>18}{'full':>18}")
    print(f"{'ms':32}{2 * '   median      p95'}{'ratio':>7}")
    for each in timings:
        figures = "".join(
            f"{median(times):9.2f}" + (f"{'':9}" if each.case.once else f"{p95(times):9.2f}")
            for times in (each.small, each.full)
        )
        print(f"{each.case.name:32}{figures}{each.ratio:7.2f}  {_verdict(each.met)}".rstrip())
    return all(each.met is not False for each in timings)


def print_audits(small: Server, full: Server) -> bool:
    both = (small, full)
    per_transfer = [1e6 * each.audit.seconds / each.found.counts["transfers"] for each in both]
    rows = (
        ("s", [each.audit.seconds for each in both], None),
        ("µs a transfer", per_transfer, MOST_AUDIT_RATIO),
        ("peak memory, MB", [each.audit.peak_bytes / 1e6 for each in both], MOST_MEMORY_RATIO),
    )
    print(f"\n{'audit --json':32}{'a tenth':>18}{'full':>18}{'ratio':>7}")
    verdicts = []
    for name, (one, other), most in rows:
        line = f"{name:32}{one:18.1f}{other:18.1f}{other / one:7.2f}"
        if most:
            verdicts.append(other / one <= most)
            line += f"  {_verdict(verdicts[-1])} (at most {most})"
        print(line)
    checks = {
        "a progress bar": all(each.audit.showed_progress for each in both),
        "every balance": all(e.audit.balances == e.found.counts["members"] for e in both),
        "no problems": not any(each.audit.problems for each in both),
    }
    for name, met in checks.items():
        print(f"{name:75}  {_verdict(met)}")
    for problem in (*small.audit.problems[:5], *full.audit.problems[:5]):
        print(problem)
    return all([*verdicts, *checks.values()])


def _verdict(met: bool | None) -> str:
    return "" if met is None else "met" if met else "MISSED"


async def run(folder: Path, members: int, samples: int) -> bool:
    began = perf_counter()
    small, full = await prepare(folder, members // SMALLER_BY), await prepare(folder, members)
    timings = await measure(small, full, samples)
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version},"
        f" {os.cpu_count()} cores; seed {SEED}, {samples} samples of each"
    )
    print_data(small, full)
    met = [print_timings(timings), print_audits(small, full)]
    print(f"\nThe run took {perf_counter() - began:.0f} s.")
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=MEMBERS, help="of the full size")
    parser.add_argument("--samples", type=int, default=SAMPLES, help="of each request and size")
    # Not the system's temporary folder, which may be in memory, where a commit costs nothing.
    parser.add_argument("--folder", type=Path, default=Path(), help="on a real disk; needs 1 GB")
    asked = parser.parse_args()
    if asked.members < SMALLER_BY * FEWEST_MEMBERS or asked.samples < 1:
        parser.error(f"it takes at least {SMALLER_BY * FEWEST_MEMBERS} members and 1 sample")
    if not asked.folder.is_dir():
        parser.error(f"{asked.folder} is not a folder")
    with TemporaryDirectory(prefix="ledger-benchmark-", dir=asked.folder.resolve()) as folder:
        met = asyncio.run(run(Path(folder), asked.members, asked.samples))
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
