"""Players who know only what Discord shows them, and the checks on all that they have played."""

import asyncio
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from random import Random

from bot.features.boards.model import Verb
from tests.support.buttons import presses
from tests.support.regulars_intentions import Answer
from tests.support.regulars_pair import CLOCKS, Pair
from tests.support.sql import query
from tests.support.yard import Seen

GAMES = [("blockade", {}), ("sales", {"moves": "dice"}), ("sales", {"moves": "morra"})]
READY_CHECK = "ready check"
PATIENCE = 90


class Regulars:
    """A pair for each kind of game, who play one short game after another.

    Between them, their first games have each clock, each answer to a take-back and a ready check.
    """

    def __init__(self, yard, seed):
        self.yard = yard
        self.seed = seed
        self.closing = False
        self.meant = {}
        """By game."""
        self.answers = cycle(Random(seed).sample(list(Answer), len(Answer)))
        self.here = {}
        """By challenge whose challenger has gone quiet: who has tapped I'm here."""
        self.furthest = defaultdict(int)
        """By game: the latest prompt that any message has shown."""
        self.seen_over = set()
        self.typing = asyncio.Lock()
        """simcord takes one command at a time."""
        self.on_resigning = lambda: None
        self.pairs = [Pair(self, index, *game) for index, game in enumerate(GAMES)]
        yard.lost_answers = None
        yard.env.backend.subscribers.append(self._watch)

    def _watch(self, event, payload):
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and payload["attachments"]:
            for _, press in presses(Seen(payload, None, [], {})):
                self.furthest[press.number] = max(self.furthest[press.number], press.prompt)
                if press.verb == Verb.REMATCH:
                    self.seen_over.add(press.number)

    @asynccontextmanager
    async def playing(self):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(pair.play()) for pair in self.pairs]
            yield
            for task in tasks:
                task.cancel()

    async def finish(self):
        """Play each game that is under way to its end, and start none but a pair's first."""
        self.closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*(pair.play() for pair in self.pairs))
                return
        raise AssertionError("\n\n".join(map(str, self.pairs)))

    async def check_what_was_seen_is_stored(self):
        furthest, over = dict(self.furthest), set(self.seen_over)
        rows = query(self.yard.path, "SELECT id, prompt, status FROM matches")
        stored = {number: prompt for number, prompt, _ in rows}
        assert not [number for number in furthest if number and stored[number] < furthest[number]]
        assert not [number for number, _, status in rows if status == "running" and number in over]
        assert not (await self.yard.audit()).problems

    async def check_every_game(self):
        """Each holds exactly the line that its players meant, and has been paid once.

        Returns how many there were of each kind of event, none of which may be missing.
        """
        await self.check_what_was_seen_is_stored()
        met = Counter()
        for record in await self.yard.records():
            number = record["id"]
            assert record["outcome"], f"game {number} is not over"
            assert not record["actions"][-1].endswith(("timeout", "void")), record
            if number in self.here:
                assert self.here[number] == {*map(int, record["players"])}, record
                met[READY_CHECK] += 1
            met.update(self._check_line(record, self.meant[number]))
            met.update([self._check_clock(record, self.meant[number]), "games"])
        assert (await self.yard.audit()).held == 0
        assert not [kind for kind in (*Answer, *CLOCKS.values(), READY_CHECK) if not met[kind]]
        return met

    def _check_line(self, record, meant):
        line, answers = meant.line(), [each.answer for each in meant.requests.values()]
        for seat, player in enumerate(record["players"], 1):
            own = [move.text for move in line if move.player == int(player)]
            made = [each[2:] for each in record["actions"] if each.startswith(f"{seat} ")]
            assert [move for move in made if move != "resign"] == own, record
        assert all(each.shown for each in meant.requests.values()), record
        assisted = query(self.yard.path, "SELECT assisted FROM matches WHERE id = ?", record["id"])
        assert assisted == [(Answer.ALLOW in answers,)], record
        return [*map(str, answers), *["moves"] * len(meant.moves)]

    def _check_clock(self, record, meant):
        """Each turn that stands has added its seconds once. Returns the clock's name."""
        rows = query(
            self.yard.path,
            "SELECT seat, time_left, clock, increment, results.at - started_at FROM matches"
            " JOIN seats ON seats.match_id = matches.id JOIN results USING (match_id)"
            " WHERE matches.id = ?",
            record["id"],
        )
        for seat, left, clock, increment, lasted in rows:
            own = [move for move in meant.line() if move.player == int(record["players"][seat - 1])]
            given = clock + increment * sum(map(meant.ends_a_turn, own))
            ended_it = record["actions"][-1].startswith(f"{seat} ")
            assert given - lasted <= left <= given + increment * ended_it, (seat, record)
        return CLOCKS[clock, increment]
