"""`chalkyard export` and `chalkyard audit`. Both only read, so the bot may be running."""

import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.cli.errors import stopping_on
from bot.play.audit import audit, stored_match
from bot.play.errors import Damaged
from bot.play.export import exported
from bot.settings import BadSetting, load_settings
from bot.store.books import Books, open_books
from bot.store.errors import CannotOpen


@asynccontextmanager
async def _books() -> AsyncIterator[Books]:
    with stopping_on(BadSetting, CannotOpen):
        async with open_books(load_settings().database) as books:
            yield books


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
        report = await audit(books)
    ok = not report.problems
    if as_json:
        answer = {"held": report.held, "balances": report.balances, "problems": report.problems}
        print(json.dumps({"ok": ok, **answer}))
        return ok
    members = sum(map(len, report.balances.values()))
    verdict = "All is in order." if ok else f"Problems found: {len(report.problems)}."
    counts = f"Games: {report.games:,}. Members: {members:,}. Crowns held: {report.held:,}."
    print(*report.problems, f"{verdict} {counts}", sep="\n")
    return ok
