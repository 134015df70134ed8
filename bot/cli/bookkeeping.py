"""`chalkyard export`, `audit` and `backup`. They only read, so the bot may be running."""

import json
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, TaskID

from bot.cli.errors import stopping_on
from bot.core.db.errors import CannotOpen
from bot.core.db.opening import back_up
from bot.core.errors import Damaged
from bot.features.audit.service.ledger import Audit, Watcher, audit, stored_match
from bot.features.audit.store import AuditStore, open_for_audit
from bot.features.privacy.views.export import exported
from bot.settings import BadSetting, load_settings


@asynccontextmanager
async def _books() -> AsyncIterator[AuditStore]:
    with stopping_on(BadSetting, CannotOpen):
        async with open_for_audit(load_settings().database) as books:
            yield books


async def write_backup(to: Path) -> None:
    with stopping_on(BadSetting, CannotOpen):
        database = load_settings().database
        await back_up(database, to)
    print(f"{database} is backed up as {to}. To restore it, point CHALKYARD_DB at a copy of that.")


async def export_games() -> bool:
    whole = True
    async with _books() as books:
        async for number in books.match_numbers():
            try:
                match = await stored_match(books, number)
            except Damaged as damage:
                print(damage, "It is left out; run `chalkyard audit`.", file=sys.stderr)
                whole = False
                continue
            if match.started:
                print(json.dumps(exported(match)))
    return whole


async def audit_books(*, as_json: bool) -> bool:
    async with _books() as books:
        with _progress_bars() as watcher:
            report = await audit(books, watcher)
        if as_json:
            await _print_json(report, books)
        else:
            _print_text(report)
    return not report.problem_count


@contextmanager
def _progress_bars() -> Iterator[Watcher]:
    """On a terminal only, so that a script's log stays clean."""
    console = Console(stderr=True)
    tasks: dict[str, TaskID] = {}
    with Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as bars:

        def watch(what: str, done: int, total: int | None) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(what, total=total)
            bars.update(tasks[what], completed=done, total=total)

        yield watch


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


async def _print_json(report: Audit, books: AuditStore) -> None:
    """The balances are written as they are read, so that their number costs no memory."""
    head = json.dumps({"ok": not report.problems, "held": report.held, "problems": report.problems})
    write, server = sys.stdout.write, None
    write(f'{head[:-1]}, "balances": {{')
    async for guild_id, user_id, crowns in books.balances():
        if guild_id == server:
            write(", ")
        else:
            write(f'{"" if server is None else "}, "}"{guild_id}": {{')
        write(f'"{user_id}": {crowns}')
        server = guild_id
    print("}}" if server is None else "}}}")
