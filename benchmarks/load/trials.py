"""Each trial prints what it measured, and says whether its targets were met."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from statistics import mean, median
from time import perf_counter, process_time

from benchmarks.load.bots import Running, bare_bot, chalkyard
from benchmarks.load.crowd import Crowd, for_seconds, turned_away
from benchmarks.load.hammer import hammer
from benchmarks.load.stock import Stock, stock
from benchmarks.load.wire import Tap
from bot.core.discord.double_taps import TOO_SOON

SLOWEST_P99, LONGEST_PAUSE = 0.15, 0.05
DEADLINE = 3
LEAST_SHARE = 0.3
MOST_MEGABYTES = 194
MOST_GROWTH = 1.03
"""From the second quarter of the games to the last."""
MOST_RATIO = 2
MOST_SLOWING = 1.25
"""Between the others' medians with and without the hammer. It leaves room for noise."""


@dataclass(frozen=True)
class Scale:
    games: int = 2000
    servers: int = 1000
    rate: float = 100
    seconds: float = 60
    rounds: int = 3
    finished_games: int = 10_000
    players: int = 64
    latency: float = 0.2
    """The mean seconds that a request takes, in the tournament's trials."""
    start_now: bool = False
    """Whether its organiser cuts short the minute until it starts."""


async def steady(games: Stock, scale: Scale) -> bool:
    async with chalkyard(games) as bot:
        await _warm_up(bot, scale)
        cpu = bot.cpu_seconds()
        everything = await bot.crowd.steadily(scale.rate, scale.seconds)
        cpu, peak = bot.cpu_seconds() - cpu, bot.megabytes("VmHWM")
    taps, late = on_boards(everything), count_late(everything)
    moves, requests = sum(tap.kind == "move" for tap in taps), Counter(t.requests for t in taps)
    print(f"{len(taps):,} taps at {scale.rate:g} a second; {moves:,} of them stored a move")
    print(f"  To the new board: {spread(taps)}; {late} unacknowledged at {DEADLINE} s")
    print(f"  Taps by their number of requests: {dict(requests)}")
    print(f"  {cpu / len(everything) * 1000:.1f} ms of CPU a tap; peak memory {peak:.0f} MB")
    fast = _percentile(map(_to_the_board, taps), 0.99) < SLOWEST_P99
    return fast and not late and set(requests) == {1} and peak < MOST_MEGABYTES


async def _warm_up(bot: Running, scale: Scale) -> None:
    """So that the empty boards and the pieces are drawn. Most games have yet to be replayed."""
    await bot.crowd.steadily(scale.rate / 4, scale.seconds / 12)


async def most(games: Stock, scale: Scale) -> bool:
    shares = []
    for _ in range(scale.rounds):
        async with chalkyard(games) as bot:
            while bot.crowd.untouched:  # a game's first tap replays it
                await bot.crowd.flat_out(for_seconds(scale.seconds / 60))
            ours, size = await _flat_out("Chalkyard", bot, scale.seconds / 4)
        async with bare_bot(games, size) as bot:
            bare, _ = await _flat_out("The bare bot", bot, scale.seconds / 4)
        shares.append(ours / bare)
    print(f"  Shares of the bare bot's rate: {', '.join(f'{each:.2f}' for each in shares)}")
    return median(shares) >= LEAST_SHARE


async def _flat_out(name: str, bot: Running, seconds: float) -> tuple[float, int]:
    """Boards a second, and their mean size."""
    await bot.crowd.flat_out(for_seconds(seconds / 5))
    since, cpu, own = perf_counter(), bot.cpu_seconds(), process_time()
    taps = await bot.crowd.flat_out(for_seconds(seconds))
    took, sizes = perf_counter() - since, [tap.png_size for tap in taps if tap.png_size]
    cpu, own = (bot.cpu_seconds() - cpu) / took, (process_time() - own) / took
    print(
        f"{name}: {len(sizes) / took:.0f} boards a second of {mean(sizes) / 1024:.0f} KiB, "
        f"on {cpu:.2f} cores; the generator took {own:.2f}"
    )
    return len(sizes) / took, round(mean(sizes))


async def overload(games: Stock, scale: Scale) -> bool:
    met = True
    for times in (3, 5):
        async with chalkyard(games) as bot:
            seconds = scale.seconds / 3
            taps = await bot.crowd.steadily(times * scale.rate, seconds)
            after = await bot.crowd.steadily(scale.rate, seconds / 4)
            peak = bot.megabytes("VmHWM")
        served = [tap for tap in on_boards(taps) if not turned_away(tap)]
        print(
            f"{times * scale.rate:g} taps a second: {len(served) / seconds:.0f} a second served "
            f"({spread(served)}), {sum(map(turned_away, taps)) / seconds:.0f} told it is busy"
        )
        print(
            f"  Slowest acknowledgement {max(tap.acknowledged for tap in taps):.2f} s; peak memory "
            f"{peak:.0f} MB; {sum(map(turned_away, after))} turned away once it eased"
        )
        met &= not count_late(taps)
    return met


async def hammered(games: Stock, scale: Scale) -> bool:
    calm, beside, blows = [], [], []
    async with chalkyard(games, limits=True) as bot:
        crowd, seconds = Crowd(bot.wire, bot.tables[1:]), scale.seconds / 6
        crowd.pause_seconds = 2 * TOO_SOON.total_seconds()  # or their taps would be dropped
        for _ in range(scale.rounds):
            calm += await crowd.steadily(scale.rate / 2, seconds)
            hammering = asyncio.create_task(
                hammer(bot.wire, bot.tables[0], scale.rate / 2, seconds)
            )
            beside += await crowd.steadily(scale.rate / 2, seconds)
            blows += await hammering
    calm, beside = on_boards(calm), on_boards(beside)
    slowing = median(map(_to_the_board, beside)) / median(map(_to_the_board, calm))
    stopped = sum("too fast" in tap.answer.get("content", "") for tap in blows)
    print(f"Others' taps at {scale.rate / 2:g} a second: {spread(calm)}")
    print(f"  Beside one member who sends as many: {spread(beside)}; ratio {slowing:.2f}")
    late = count_late(blows)
    print(f"  {stopped:,} of that member's {len(blows):,} met the limit; {late} were late")
    return slowing <= MOST_SLOWING and not count_late(blows + beside)


async def memory(games: Stock, scale: Scale) -> bool:
    peaks = [0.0] * 4
    async with chalkyard(games) as bot:
        crowd = bot.crowd
        crowd.taps_a_game = 12  # enough for a game of Blockade to count, and be paid
        for table in bot.tables:
            table.taps_left = table.dice.randrange(12)

        async def watch() -> None:
            while (quarter := 4 * crowd.finished_games // scale.finished_games) < len(peaks):
                peaks[quarter] = max(peaks[quarter], bot.megabytes())
                await asyncio.sleep(0.1)

        watching = asyncio.create_task(watch())
        taps = await crowd.flat_out(watching.done, min(len(bot.tables), 32))
        pause = bot.longest_pause()
    print(f"{crowd.finished_games:,} games finished and replaced, in {len(taps):,} interactions")
    print(f"  Peak memory by quarter: {', '.join(f'{each:.0f}' for each in peaks)} MB")
    print(f"  {len(bot.wire.by_id) / crowd.finished_games:.1f} requests by id for each game")
    print(f"  The longest pause for garbage collection: {pause * 1000:.0f} ms")
    is_level = peaks[3] <= MOST_GROWTH * peaks[1]
    return max(peaks) <= MOST_MEGABYTES and is_level and pause <= LONGEST_PAUSE


async def many(games: Stock, scale: Scale) -> bool:
    """After a minute's downtime, which puts off every deadline. None is then about to mislead."""
    more = await stock(games.path.with_name("many.db"), 10 * scale.games, scale.servers)
    starts: dict[int, list[float]] = {len(each.tables): [] for each in (games, more)}
    moves: dict[int, list[Tap]] = {count: [] for count in starts}
    redrawn = []
    for each in [games, more] * scale.rounds:
        async with chalkyard(each, down_for=60) as bot:
            starts[len(each.tables)].append(bot.ready - bot.started)
            taps = await bot.crowd.steadily(scale.rate / 2, scale.seconds / 4)
            moves[len(each.tables)] += [tap for tap in taps if tap.kind == "move"]
            peak, pause = bot.megabytes("VmHWM"), bot.longest_pause()
        # A game that ends is replaced, and a start takes one request.
        redrawn.append(len(bot.wire.by_id) - sum(tap.kind == "join" for tap in taps))
        print(
            f"{len(each.tables):,} games: {peak:.0f} MB; {redrawn[-1]} boards redrawn; garbage"
            f" collection for {pause * 1000:.0f} ms at most"
        )
    for count in starts:
        print(f"  With {count:,}: start-up {median(starts[count]):.2f} s; {spread(moves[count])}")
    few, lots = starts
    start_up = median(starts[lots]) / median(starts[few])
    move = median(map(_to_the_board, moves[lots])) / median(map(_to_the_board, moves[few]))
    print(f"  Ratios: start-up {start_up:.2f}, a move {move:.2f}")
    return max(start_up, move) <= MOST_RATIO and not any(redrawn)


def on_boards(taps: Iterable[Tap]) -> list[Tap]:
    return [tap for tap in taps if tap.kind in ("move", "pick")]


def _to_the_board(tap: Tap) -> float:
    """Any other answer, such as that the bot is busy, is no board."""
    return tap.answered if tap.png_size and not tap.answer.get("flags") else float("inf")


def count_late(taps: Iterable[Tap]) -> int:
    return sum(tap.acknowledged >= DEADLINE for tap in taps)


def _percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[ceil(share * len(ordered)) - 1]


def spread(taps: list[Tap]) -> str:
    middle, p99 = (_percentile(map(_to_the_board, taps), share) * 1000 for share in (0.5, 0.99))
    return f"median {middle:.0f} ms, p99 {p99:.0f} ms"
