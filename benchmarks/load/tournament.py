"""Two rounds of a full Swiss, under Discord's limits, while other games are tapped."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from time import perf_counter, time

from benchmarks.load import payloads
from benchmarks.load.bots import chalkyard
from benchmarks.load.crowd import Crowd, answered, turned_away
from benchmarks.load.limited_wire import LimitedWire, Posted
from benchmarks.load.payloads import COMMAND, Json
from benchmarks.load.stock import Stock, stock
from benchmarks.load.tables import Table
from benchmarks.load.trials import DEADLINE, Scale, count_late, on_boards, spread
from benchmarks.load.wire import Tap
from bot.core.discord.double_taps import TOO_SOON
from bot.features.tournaments.views.message import JOIN, START

SLOWEST_ROUND = 30
PATIENCE_SECONDS = 120
KINDS = {
    "Blockade": {"game": "blockade"},
    "Season Sales with morra": {"game": "sales", "moves": "morra"},
}
_SUBCOMMAND, _TEXT, _INTEGER = 1, 3, 4


@dataclass(frozen=True)
class Round:
    """Times are seconds after `began`, and infinite if something never came."""

    began: float
    ended: float
    in_threads: float
    in_dms: float
    standings: float
    counts: Counter[str]


class Evening:
    """The organiser and the players, who know only what the bot's messages tell them."""

    def __init__(self, wire: LimitedWire, hall: Table, players: int, kind: dict[str, str]) -> None:
        self._wire, self._hall, self._kind = wire, hall, kind
        self._players = [payloads.snowflake() for _ in range(players)]

    async def post(self) -> None:
        """Its rounds start by timers, whose work the bot holds back more than a member's."""
        hall = self._hall
        options: list[Json] = [
            {"name": name, "type": _TEXT if isinstance(value, str) else _INTEGER, "value": value}
            for name, value in {**self._kind, "starts_in": 1, "pause": 1}.items()
        ]
        create = {"name": "create", "type": _SUBCOMMAND, "options": options}
        data = {"id": "1", "type": 1, "name": "tournament", "options": [create]}
        sent = payloads.interaction(COMMAND, hall.guild_id, hall.channel_id, self._players[0], data)
        hall.shown = (await answered(self._wire, Tap(hall, "create", sent, perf_counter()))).answer

    async def fill(self) -> list[Tap]:
        """Everyone taps Join at once."""
        joins = (answered(self._wire, _press(self._hall, each, JOIN)) for each in self._players)
        return await asyncio.gather(*joins)

    async def first_round(self, *, start_now: bool) -> Round:
        if start_now:
            return await self._round(1, [_press(self._hall, self._players[0], START)])
        (starts_at,) = re.findall(r"<t:(\d+):F>", self._hall.shown["content"])
        if (wait := int(starts_at) - time()) < 0:
            raise RuntimeError("The tournament was due before everyone had joined.")
        await asyncio.sleep(wait)
        return await self._round(1, [])

    async def second_round(self) -> Round:
        """It is timed from when the first round's games are all resigned, so with the pause."""
        return await self._round(2, await asyncio.gather(*map(self._give_up, self._boards(1)[0])))

    async def _give_up(self, board: Posted) -> Tap:
        """The tap that would confirm it."""
        one, other, *_ = map(int, re.findall(r"<@(\d+)>", board.message["content"]))
        channel_id = int(board.message["channel_id"])
        table = Table(self._hall.guild_id, channel_id, "", (one, other), board.message)
        asking = Tap(table, "ask to resign", table.command(one, "resign"), perf_counter())
        table.shown = (await answered(self._wire, asking)).answer
        return _press(table, one, "resign")

    async def _round(self, number: int, causes: list[Tap]) -> Round:
        began, before, games = perf_counter(), self._wire.counts.copy(), len(self._players) // 2
        await asyncio.gather(*map(self._wire.send, causes))

        def after(posts: list[Posted], wanted: int) -> float:
            return inf if len(posts) < wanted else max((p.at - began for p in posts), default=0)

        def times() -> tuple[float, float, float]:
            in_threads, in_dms = self._boards(number)
            return (
                after(in_threads, games),
                after(in_dms, 2 * games if "moves" in self._kind else 0),
                after(self._pictures(f"Round {number} of"), 1),
            )

        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while inf in times():  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
        return Round(began, perf_counter(), *times(), self._wire.counts - before)

    def _boards(self, number: int) -> tuple[list[Posted], list[Posted]]:
        """A round's, in threads and in DMs."""
        boards = self._pictures(f", round {number})")
        in_threads = [each for each in boards if "guild_id" in each.message]
        return in_threads, [each for each in boards if "guild_id" not in each.message]

    def _pictures(self, words: str) -> list[Posted]:
        """The first message in each channel that has a picture and those words."""
        first = {
            each.message["channel_id"]: each
            for each in reversed(self._wire.posted)
            if each.message["attachments"] and words in each.message["content"]
        }
        return list(first.values())


def _press(table: Table, user_id: int, verb: str) -> Tap:
    if not (button := table.offers(verb)):
        raise RuntimeError(f"There is no {verb} under: {table.shown['content']}")
    return Tap(table, verb, table.press(user_id, button), perf_counter())


async def tournament(games: Stock, scale: Scale) -> bool:
    """Beside so few games that each is tapped before its player would be nudged."""
    few = await stock(games.path.with_name("few.db"), scale.games // 4, scale.servers // 4)
    met = [await _one(few, scale, name) for name in KINDS]
    return all(met)


async def backlog(games: Stock, scale: Scale) -> bool:
    """Beside so many that nudges take all the requests that Discord allows."""
    return await _one(games, scale, "Blockade")


async def _one(games: Stock, scale: Scale, name: str) -> bool:
    rate, latency, over = scale.rate / 2, scale.latency, asyncio.Event()
    async with chalkyard(games, limits=True, wire=partial(LimitedWire, latency=latency)) as bot:
        assert isinstance(bot.wire, LimitedWire)
        evening = Evening(bot.wire, bot.tables[0], scale.players, KINDS[name])
        await evening.post()
        crowd = Crowd(bot.wire, bot.tables[1:])
        crowd.pause_seconds = 2 * TOO_SOON.total_seconds()  # or their taps would be dropped
        await crowd.steadily(rate / 2, scale.seconds / 12)  # so that the pieces are drawn
        calm = await crowd.steadily(rate, scale.seconds / 6)
        tapping = asyncio.create_task(crowd.steadily_until(rate, lambda _: over.is_set()))
        try:
            joins = await evening.fill()
            rounds = [await evening.first_round(start_now=scale.start_now)]
            await asyncio.sleep(scale.seconds / 12)
            rounds.append(await evening.second_round())
        finally:
            over.set()
            taps = await tapping
    print(f"{scale.players} players of {name}, with requests of {latency * 1000:.0f} ms")
    print(f"  Other games' {rate:g} taps a second, beforehand: {_how_answered(calm)}")
    print(f"  Joining all at once: the slowest acknowledged in {_slowest(joins):.2f} s")
    for number, each in enumerate(rounds, 1):
        _report(number, each, [tap for tap in taps if each.began <= tap.due <= each.ended])
    quick = all(max(each.in_threads, each.in_dms) <= SLOWEST_ROUND for each in rounds)
    return quick and not count_late(taps + joins) and not any(map(turned_away, taps))


def _report(number: int, timed: Round, taps: list[Tap]) -> None:
    in_dms = f", in a DM {timed.in_dms:.1f} s" if timed.in_dms else ""
    counts = [f"{count} {name}" for name, count in timed.counts.items()]
    if not any("429" in name for name in timed.counts):
        counts.append("no 429s")
    print(
        f"  Round {number}: the last board in a thread {timed.in_threads:.1f} s{in_dms}; "
        f"the standings {timed.standings:.1f} s; {', '.join(counts)}"
    )
    if on_boards(taps):
        print(f"    {len(taps):,} taps meanwhile: {_how_answered(taps)}")


def _how_answered(taps: list[Tap]) -> str:
    return (
        f"{spread(on_boards(taps))}; the slowest acknowledged in {_slowest(taps):.2f} s, "
        f"{count_late(taps)} not by {DEADLINE} s; {sum(map(turned_away, taps))} told it is busy"
    )


def _slowest(taps: list[Tap]) -> float:
    return max(tap.acknowledged for tap in taps)
