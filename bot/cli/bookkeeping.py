"""`chalkyard export`, `audit` and `backup`. They only read, so the bot may be running."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from bot.app import CHORES, register_features
from bot.cli.errors import stopping_on
from bot.core.db.errors import CannotOpen
from bot.core.db.opening import back_up, snapshot
from bot.core.db.sql import Sql
from bot.features.audit.service import Audit, audit, stored_match, stored_tournament
from bot.features.audit.store import balances, match_numbers
from bot.features.matches.model.match import Damaged, exported
from bot.features.tournaments.store.reading import tournament_numbers
from bot.features.tournaments.views.record import tournament_record
from bot.settings import BadSetting, load_settings


@contextmanager
def _snapshot() -> Iterator[Sql]:
    register_features()
    with stopping_on(BadSetting, CannotOpen), snapshot(load_settings().database, CHORES) as sql:
        yield sql


async def write_backup(to: Path) -> None:
    with stopping_on(BadSetting, CannotOpen):
        database = load_settings().database
        await back_up(database, to)
    print(f"{database} is backed up as {to}. `chalkyard restore` puts it back.")


def export_games() -> bool:
    def record(sql: Sql, number: int) -> object:
        match = stored_match(sql, number)
        return exported(match) if match.started else None

    return _export(match_numbers, record)


def export_tournaments() -> bool:
    return _export(tournament_numbers, lambda *which: tournament_record(stored_tournament(*which)))


def _export(numbers: Callable[[Sql], Iterable[int]], record: Callable[[Sql, int], object]) -> bool:
    """Returns whether nothing was damaged."""
    whole = True
    with _snapshot() as sql:
        for number in numbers(sql):
            try:
                if found := record(sql, number):
                    print(json.dumps(found))
            except Damaged as damage:
                print(damage, "It is left out; run `chalkyard audit`.", file=sys.stderr)
                whole = False
    return whole


def audit_database(*, as_json: bool) -> bool:
    with _snapshot() as sql:
        # On a terminal only, so that a script's log stays clean.
        console, hidden = Console(stderr=True), not sys.stderr.isatty()
        with Progress(console=console, transient=True, disable=hidden) as bars:
            report = audit(sql, bars.track)
        if as_json:
            _print_json(report, sql)
        else:
            _print_text(report)
    return not report.problem_count


def _print_text(report: Audit) -> None:
    verdict = (
        f"Problems found: {report.problem_count:,}." if report.problems else "All is in order."
    )
    if report.problem_count > len(report.problems):
        verdict += f" The first {len(report.problems):,} are listed."
    counts = f"Games: {report.games:,}. Members: {report.members:,}. Crowns held: {report.held:,}."
    for guild_id in sorted(report.being_rerated):
        print(f"Server {guild_id}: its ratings are being rebuilt, so they were not checked.")
    print(*report.problems, f"{verdict} {counts}", sep="\n")


def _print_json(report: Audit, sql: Sql) -> None:
    """The balances are written as they are read, so that their number costs no memory."""
    head = json.dumps({"ok": not report.problems, "held": report.held, "problems": report.problems})
    print(f'{head[:-1]}, "balances": {{', end="")
    for n, (guild_id, rows) in enumerate(groupby(balances(sql), lambda row: row[0])):
        print(f'{", " if n else ""}"{guild_id}": {{', end="")
        sys.stdout.writelines(f'{", " if i else ""}"{r[1]}": {r[2]}' for i, r in enumerate(rows))
        print("}", end="")
    print("}}")
