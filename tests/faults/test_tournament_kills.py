"""A tournament and a season's end, with the bot killed at each commit and around each request.

The evening is a row of scenes, each of which starts with the bot at rest. The run numbered n kills
it at the nth step of every scene, so all the runs together kill it at every step.
"""

import pytest

from bot.core.calendar import MINUTE
from tests.support.tournament_hall import PRIZES

MOST_STEPS = 30
"""Of one scene."""
QUICK = (1, 4, 10)
DOWN_FOR = 200
"""Longer than a player has for a first move, and not as long as Discord keeps a nonce."""
WINNERS = ["ann", "bob", "ann", "cat"]


class Evening:
    def __init__(self, hall, step=None):
        self._hall, self._step = hall, step
        self.lengths, self.kills, self.crowns = [], [], None

    async def scene(self, act, is_done):
        """A member whose command has come to nothing gives it again."""
        hall, wire = self._hall, self._hall.wire
        before = len(wire.steps)
        if self._step:
            wire.kill_after(self._step)
        await act()
        await hall.wait(10)  # for an edit that was put off
        self.lengths.append(len(wire.steps) - before)
        wire.spare()
        if wire.killed_at:
            self.kills.append(wire.killed_at)
            hall.witness.check()
            await hall.watch(wire.restart(DOWN_FOR * ((len(self.lengths) + self._step) % 2)))
            if not is_done():
                await act()
            await hall.wait(10)
        assert is_done()
        hall.witness.check_messages()

    async def pass_whole(self):
        hall, yard, witness = self._hall, self._hall.yard, self._hall.witness
        await self.scene(lambda: hall.post(0, starts_in=60, pause=300), lambda: witness.tournaments)
        for member in (yard.ann, yard.bob, yard.cat):
            await hall.tap(member, "Join")
        for label, count in (("Join", 4), ("Leave", 3), ("Join", 4)):
            await self._tap(yard.dan, label, lambda n=count: len(hall.tournament.players) == n)
        await self._tap(yard.eve, "Start now", lambda: len(hall.games) == 2)
        await self._round()
        await hall.wait(hall.tournament.next_round_at - hall.wire.now - 1)
        await self.scene(lambda: hall.wait(1), lambda: len(hall.games) == 2)
        await self._round_with_a_no_show()
        await self._end_the_season()
        await hall.close()

    async def _tap(self, member, label, is_done):
        await self.scene(lambda: self._hall.tap(member, label), is_done)

    async def _resignation(self, match):
        hall, loser = self._hall, self._hall.loser(match)
        asked = await hall.slash(loser, "resign", hall.thread(match))
        await self.scene(
            lambda: hall.press(loser, asked, "Resign"),
            lambda: hall.witness.matches[match.number].game.outcome,
        )

    async def _round(self):
        for match in self._hall.games:
            await self._hall.open(match)
        for match in self._hall.games:
            await self._resignation(match)

    async def _round_with_a_no_show(self):
        """Nobody comes to play for third place. The final's result then pays the prizes."""
        hall = self._hall
        final, third = hall.games
        await hall.open(final)
        deadline = hall.witness.matches[third.number].stored.countdown.deadline
        await hall.wait(deadline - hall.wire.now - 1)
        # A claim that a kill has cut short comes round again a minute later.
        waits = iter([1, MINUTE])
        await self.scene(lambda: hall.wait(next(waits)), lambda: len(hall.games) == 1)
        await self._resignation(final)

    async def _end_the_season(self):
        """With a reset, which cancels a second tournament that holds an entry."""
        hall, yard, witness = self._hall, self._hall.yard, self._hall.witness
        self.crowns = await hall.crowns()
        await hall.post(0, starts_in=60)
        await hall.tap(yard.ann, "Join", witness.tournaments[2])
        asked = await hall.slash(yard.eve, "admin season end", reset_crowns=True)
        await self.scene(lambda: hall.press(yard.eve, asked, "End"), lambda: not witness.unfinished)


async def check_the_outcome(hall, evening):
    yard, tournament = hall.yard, hall.tournament
    names = {number: each.member.name for number, each in tournament.players.items()}
    assert [names[each] for p in tournament.pairings for each in p.winners] == WINNERS
    assert evening.crowns == PRIZES
    assert await hall.crowns() == [1000] * 4
    assert len(yard.channel.threads) == 2
    assert (hall.witness.met["podium"], hall.witness.met["season's podium"]) == (1, 2)
    assert len(hall.witness.matches) == 4


async def test_no_scene_has_a_step_that_the_sweep_leaves_out(hall):
    await (evening := Evening(hall)).pass_whole()
    await check_the_outcome(hall, evening)
    print(f"\n{sum(evening.lengths)} steps: {evening.lengths}")
    assert max(evening.lengths) <= MOST_STEPS


@pytest.mark.parametrize(
    "step",
    [
        pytest.param(n, marks=() if n in QUICK else pytest.mark.slow)
        for n in range(1, MOST_STEPS + 1)
    ],
)
async def test_a_kill_at_any_step_changes_nothing(hall, step):
    hall.yard.lost_answers = None
    await (evening := Evening(hall, step)).pass_whole()
    print(f"\nkilled at {evening.kills}")
    await check_the_outcome(hall, evening)
