"""What must be true of a database after any step, by itself and against the model."""

import re
import sqlite3
from contextlib import closing
from dataclasses import astuple, replace
from itertools import accumulate, chain

from bot.app import CHORES
from bot.core.calendar import week_of
from bot.core.db.opening import snapshot
from bot.features.audit.service import audit
from bot.features.crowns.service import Crowns
from bot.features.crowns.store.accounts import balance_of
from bot.features.crowns.store.statements import statement_page
from bot.features.members.store import find
from bot.features.privacy.service import Privacy
from bot.features.privacy.store import preview_deletion
from bot.features.standings.model import ALL_TIME, Leaderboard
from bot.features.standings.store.leaderboards import leaderboard_page
from bot.features.standings.store.ratings import rerate_all

# Short, so that five members fill several pages.
BOARD_PAGE, STATEMENT_PAGE = 2, 12


class Checks:
    def __init__(self, driver):
        self.driver = driver
        self.transfers = []
        self.walked = {}

    def tables(self):
        with closing(sqlite3.connect(self.driver.path)) as file:
            file.row_factory = sqlite3.Row
            names = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return {name: file.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}

    def file(self, models):
        """Every server, from the rows themselves, so a leak from one to another shows."""
        tables = self.tables()
        assert tables["transfers"][: len(self.transfers)] == self.transfers
        self.transfers = tables["transfers"]
        assert all(row["balance"] >= 0 for row in tables["accounts"] if row["kind"] != "mint")
        names = {row["id"]: row["name"] for row in tables["members"]}
        for server, model in models.items():
            guild_id = self.driver.person(server, "ann").guild_id
            accounts = [row for row in tables["accounts"] if row["guild_id"] == guild_id]
            assert sum(row["balance"] for row in accounts) == 0
            owned = [(names[r["member_id"]], r["balance"]) for r in accounts if r["member_id"]]
            assert sorted(each for each in owned if each != ("", 0)) == sorted(
                (name, each.spendable) for name, each in model.members.items() if each.has_account
            )
            running = {number: model.games[number] for number in model.numbers("running")}
            assert {
                r["match_id"]: r["balance"] for r in accounts if r["match_id"] and r["balance"]
            } == {number: game.hold * game.seats for number, game in running.items() if game.hold}
            assert {
                row["id"]: row["status"]
                for row in tables["matches"]
                if row["guild_id"] == guild_id and row["status"] in ("open", "running")
            } == {number: model.games[number].state for number in model.numbers("open", "running")}
        for name in {name for m in models.values() for name in m.deleted - m.members.keys()}:
            self._no_trace(tables, name, [s for s, m in models.items() if name in m.members])

    def _no_trace(self, tables, name, still_in):
        kept = {self.driver.person(server, name).guild_id for server in still_in}
        trace = re.compile(rf"\b({name}|{self.driver.person('yard', name).user_id})\b")
        for table, rows in tables.items():
            if rows and "guild_id" in dict(rows[0]):
                rows = [row for row in rows if row["guild_id"] not in kept]
            values = set(chain.from_iterable(rows))
            text = " ".join(str(value) for value in values if not isinstance(value, bytes))
            assert not trace.search(text), f"{name} is still in {table}"

    async def statement(self, server, name):
        """The oldest line first."""
        person, entries, index, count = self.driver.person(server, name), [], 0, 1
        db = self.driver.core.db
        while index < count:
            page = await db.read(statement_page, await db.read(find, person), index, STATEMENT_PAGE)
            entries, index, count = [*entries, *page.items], index + 1, page.count
        entries.reverse()
        assert [each.balance for each in entries] == list(accumulate(e.crowns for e in entries))
        return [(each.reason, each.crowns) for each in entries]

    async def members(self, server, model):
        for name in model.registered_at:
            balance = await self.driver.core.db.read(
                balance_of, self.driver.person(server, name), model.now
            )
            due = model.paid(name), model.held(name)
            assert (balance.spendable, balance.held) == due, name
            member = model.members.get(name)
            assert await self.statement(server, name) == (member.statement if member else []), name

    async def boards(self, server, model, asker, *, changed_only):
        await self._let_an_outsider_look(server)
        for (name, weekly), due in model.boards().items():
            board = Leaderboard(name, week_of(model.now) if weekly else ALL_TIME)
            if changed_only and self.walked.get((server, board)) == due:
                continue
            self.walked[server, board] = due
            pages = [await self._page(server, asker, board, None)]
            while pages[-1].next and len(pages) <= len(due):
                pages.append(await self._page(server, asker, board, pages[-1].next))
            lines = [line for page in pages for line in page.lines]
            rated = name != "crowns" and not weekly
            merits = {who: line.merit(rated=rated) for who, line in due.items()}
            places = {who: 1 + sum(other > merits[who] for other in merits.values()) for who in due}
            assert [line.place for line in lines] == sorted(places.values()), board
            assert {line.member.name: (line.place, *astuple(line.stats)[:7]) for line in lines} == {
                who: (places[who], *astuple(line)) for who, line in due.items()
            }, board
            own = next((line for line in lines if line.member.name == asker), None)
            assert {(page.size, page.own) for page in pages} == {(len(due), own)}, board
            page = pages.pop()
            while pages:
                page = await self._page(server, asker, board, page.previous)
                assert page == pages.pop(), board
            assert page.previous is None, board

    async def _let_an_outsider_look(self, server):
        """A look unlists the idle. One by a member who has deleted their data does nothing else."""
        core = self.driver.core
        outsider = replace(self.driver.person(server, "ann"), user_id=1, name="", username="")
        await core.get(Crowns).note_visit(outsider)
        if ties := await core.db.read(preview_deletion, outsider):
            await core.get(Privacy).leave(outsider, ties.digest)
            await core.get(Privacy).erase_due()

    async def _page(self, server, asker, board, start):
        return await self.driver.core.db.read(
            leaderboard_page, self.driver.person(server, asker), board, start, BOARD_PAGE
        )

    async def audit(self):
        with snapshot(self.driver.path, CHORES) as sql:
            assert audit(sql).problems == []

    async def rerating_changes_nothing(self):
        before = self.tables()
        await self.driver.core.db.write(rerate_all)
        after = self.tables()
        for table in ("ratings", "standings"):
            assert list(map(dict, after[table])) == list(map(dict, before[table])), table
