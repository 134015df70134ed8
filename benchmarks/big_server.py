"""Half a year of one busy server, written in bulk to the real schema with its triggers on.

The ratings and standings are left for `rerate_all`.
"""

import json
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager, closing
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path
from random import Random

from benchmarks.short_games import steps
from bot.app import open_core
from bot.core.calendar import DAY, day_of
from bot.core.services import Clock, Core
from bot.features.crowns.model import Reason
from bot.features.crowns.settings import DAILY_AMOUNT, HIGHEST_STAKE, STARTING_BALANCE
from bot.features.matches.model.match import settlement
from bot.features.members.model import IDLE_AFTER, Person
from bot.games import Game, new_game
from bot.games.position import Wager

GUILD, CHANNEL = 10**17, 10**17 + 1
FIRST_USER = 2 * 10**17
NOW = int(datetime(2026, 6, 27, 12, tzinfo=UTC).timestamp())
"""A Saturday, so that this week's boards are nearly full."""
HISTORY = 182 * DAY
TRANSFERS_EACH = 10
FEWEST_MEMBERS = 20

LOOKERS = 0.35
"""The share who never do more than look, and so tie at the starting balance."""
QUITTERS = 0.4
"""Of those who came early enough, the share who have since gone idle."""
EVENTS = {"daily": 760, "gift": 165, "game": 74, "grant": 1}
FRIENDLIES = 0.15
SET_UPS: tuple[tuple[str, dict[str, object]], ...] = (
    ("blockade", {}),
    ("blockade", {"bandages": True}),
    ("sales", {}),
    ("sales", {"moves": "morra"}),
    ("sales", {"players": 3}),
)
RECORDS_EACH = 20
"""Each record is stored many times, since making one costs more than storing it."""

_MINT = 0
"""An account's id is its member's. Escrows come after the last."""


def person(member_id: int) -> Person:
    name = f"Member {member_id}"
    return Person(GUILD, "Big yard", FIRST_USER + member_id, name, f"member{member_id}", 0)


@asynccontextmanager
async def opened(
    path: Path, clock: Clock = lambda: NOW, dice: Random | None = None
) -> AsyncIterator[Core]:
    async with aclosing(await open_core(path, clock, dice, rate_limits=False)) as core:
        yield core


async def build(path: Path, members: int, seed: int) -> None:
    await (await open_core(path, lambda: NOW)).aclose()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA cache_size = -500000;")
        with db:
            _History(db, members, Random(seed)).write()


class _History:
    """Time passes with the transfers, and members keep arriving nearly to the end."""

    def __init__(self, db: sqlite3.Connection, members: int, dice: Random) -> None:
        self._db, self._dice, self._size = db, dice, members
        self._wanted = members * TRANSFERS_EACH
        self._transfers = self._arrived = 0
        self._founders = max(4, members // 100)
        later = range(self._founders + 1, members + 1)
        active = dice.sample(later, round(len(later) * (1 - LOOKERS)))
        self._active = [*range(1, self._founders + 1), *active]
        # Zipf's law: the bigger the server, the longer its busiest member's career.
        self._weights = list(accumulate(1 / (rank + 3) for rank in range(len(self._active))))
        self._balances: dict[int, int] = {_MINT: 0}
        self._quits_at: dict[int, int] = {}
        self._seen_at: dict[int, int] = {}
        self._last_daily: dict[int, int] = {}
        self._records = [
            list(steps(new_game(*set_up), dice))[-1] for set_up in SET_UPS * RECORDS_EACH
        ]

    @property
    def _now(self) -> int:
        return NOW - HISTORY + HISTORY * self._transfers // self._wanted

    def write(self) -> None:
        self._insert("guilds", id=GUILD, name=person(1).guild_name)
        self._insert("accounts", id=_MINT, guild_id=GUILD, kind="mint")
        events = (self._daily, self._gift, self._game, self._grant)
        odds = list(accumulate(EVENTS.values()))
        while left := self._wanted - self._transfers:
            if self._arrived < min(self._size, self._founders + self._transfers // TRANSFERS_EACH):
                self._arrive()
            elif left < TRANSFERS_EACH:
                self._gift()  # a game could overshoot
            else:
                self._dice.choices(events, cum_weights=odds)[0]()
        self._db.executemany(
            "UPDATE members SET seen_at = ?, idle = ?, last_daily = ? WHERE id = ?",
            (
                (at, at <= NOW - IDLE_AFTER, self._last_daily.get(member), member)
                for member, at in self._seen_at.items()
            ),
        )

    def _arrive(self) -> None:
        member = self._arrived = self._arrived + 1
        who, now, cut_off = person(member), self._now, NOW - IDLE_AFTER
        names = {"name": who.name, "username": who.username}
        self._insert("members", id=member, guild_id=GUILD, user_id=who.user_id, **names)
        self._insert("accounts", id=member, guild_id=GUILD, kind="member", member_id=member)
        self._pay(Reason.START, _MINT, member, STARTING_BALANCE.default, f"{member}:0")
        if member > self._founders and now < cut_off and self._dice.random() < QUITTERS:
            self._quits_at[member] = self._seen_at[member] = self._dice.randint(now, cut_off)
        else:  # their last look at a balance or a board
            self._seen_at[member] = self._dice.randint(max(now, cut_off), NOW)

    def _pick(self, count: int) -> list[int]:
        picked: list[int] = []
        while len(picked) < count:
            (member,) = self._dice.choices(self._active, cum_weights=self._weights)
            about = member <= self._arrived and self._quits_at.get(member, NOW) >= self._now
            if about and member not in picked:
                picked.append(member)
        return picked

    def _daily(self) -> None:
        # The keenest have mostly had today's already, so ask a few.
        for _ in range(10):
            (member,) = self._pick(1)
            if self._last_daily.get(member) != day_of(self._now):
                self._last_daily[member] = day_of(self._now)
                self._see([member])
                self._pay(Reason.DAILY, _MINT, member, DAILY_AMOUNT.default)
                return

    def _gift(self) -> None:
        giver, receiver = self._pick(2)
        self._see([giver])
        # Amounts that are not round, since a place costs more the more totals differ.
        self._pay(Reason.GIFT, giver, receiver, self._dice.randint(0, self._balances[giver] // 2))

    def _grant(self) -> None:
        (member,), crowns = self._pick(1), self._dice.randint(1, 5000)
        act_id = self._insert(
            "acts",
            guild_id=GUILD,
            request_id=self._transfers,
            kind="grant",
            admin_id=1,
            why=f"A prize for {person(member).name}",
            member_id=member,
            crowns=crowns,
            changes="{}",
            after_transfer=self._transfers,
            at=self._now,
        )
        self._pay(Reason.GRANT, _MINT, member, crowns, act_id=act_id)

    def _game(self) -> None:
        game = self._dice.choice(self._records)
        players, cap = self._pick(len(game.position.seats)), game.position.default_cap
        most = min(self._balances[each] for each in players) // (cap or 1)
        stake = self._dice.randint(0, min(most, HIGHEST_STAKE.default))
        wager = Wager(0 if self._dice.random() < FRIENDLIES else stake, cap)
        settled = settlement(game.position, wager)
        assert settled
        number = self._match(game, wager, players[0])
        self._see(players)
        if wager.hold:
            self._stake_and_pay(number, players, wager.hold, settled.crowns)
        for seat, member in enumerate(players, 1):
            self._insert(
                "seats",
                match_id=number,
                seat=seat,
                member_id=member,
                channel_id=CHANNEL,
                playing=False,
                held=wager.hold,
                result=settled.results[seat - 1],
                crowns=settled.crowns[seat - 1],
            )
        self._insert("results", match_id=number, outcome=json.dumps(settled.outcome), at=self._now)

    def _match(self, game: Game, wager: Wager, challenger: int) -> int:
        position = game.position
        number = self._insert(
            "matches",
            guild_id=GUILD,
            channel_id=CHANNEL,
            game=position.game,
            rules=position.rules,
            options=json.dumps(position.options),
            stake=wager.stake,
            cap=wager.cap,
            challenger_id=challenger,
            status="over",
            created_at=self._now,
            started_at=self._now,
        )
        self._db.executemany(
            "INSERT INTO actions VALUES (?, ?, ?)",
            ((number, index, str(action)) for index, action in enumerate(game.actions, 1)),
        )
        for seat in (0, *position.seats) if position.has_secrets else (0,):
            where = {"channel_id": CHANNEL + seat, "message_id": CHANNEL + number}
            self._insert("posts", match_id=number, seat=seat, behind=False, **where)
        return number

    def _stake_and_pay(
        self, number: int, players: Sequence[int], hold: int, winnings: Sequence[int]
    ) -> None:
        escrow = self._size + number
        self._insert("accounts", id=escrow, guild_id=GUILD, kind="escrow", match_id=number)
        for member in players:
            self._pay(Reason.HOLD, member, escrow, hold, f"{member}:{number}", match_id=number)
        for member, won in zip(players, winnings, strict=True):
            for reason, crowns in ((Reason.REFUND, hold + min(won, 0)), (Reason.WINNINGS, won)):
                self._pay(reason, escrow, member, crowns, f"{member}:{number}", match_id=number)

    def _see(self, members: Sequence[int]) -> None:
        for member in members:
            self._seen_at[member] = max(self._seen_at[member], self._now)

    def _pay(
        self, reason: Reason, source: int, target: int, crowns: int, key: str = "", **cause: int
    ) -> None:
        if crowns <= 0:
            return
        self._insert(
            "transfers",
            guild_id=GUILD,
            key=f"{reason}:{key or 10**18 + self._transfers}",
            source_id=source,
            target_id=target,
            amount=crowns,
            reason=reason,
            at=self._now,
            **cause,
        )
        self._transfers += 1
        self._balances[source] -= crowns
        self._balances[target] = self._balances.get(target, 0) + crowns

    def _insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        return self._db.execute(statement, tuple(columns.values())).lastrowid or 0
