"""A yard whose bot is on a `Wire`, and what members do there, each time before a witness."""

from contextlib import closing, contextmanager
from random import Random

from simcord import ChannelHandle

from bot.core.calendar import MINUTE
from bot.core.db.sql import Sql
from tests.support.tournament_witness import TournamentWitness
from tests.support.wire import Wire

CALM = 2 * MINUTE
"""Longer than the bot waits to try anything again."""
PRIZES = [1040, 1020, 1010, 990]
"""What ann, bob, cat and dan have after the knockout that `post` makes."""


class Hall:
    def __init__(self, yard, wire, witness):
        self.yard, self.wire, self.witness = yard, wire, witness
        self.backend = yard.env.backend
        self.members = {each.id: each for each in (yard.ann, yard.bob, yard.cat, yard.dan)}
        self.route = f"/channels/{yard.channel.id}/messages"
        self._dice = Random(1)

    tournament = property(lambda self: self.witness.tournaments[1])
    games = property(lambda self: self.witness.running_games)

    async def watch(self, doing):
        answer = await doing
        self.witness.look()
        return answer

    async def wait(self, seconds):
        await self.watch(self.yard.wait(seconds))

    async def slash(self, member, name, channel=None, /, **options):
        return await self.watch(self.yard.slash(member, name, channel, **options))

    async def press(self, member, seen, label):
        """If there is a message, and it has that button."""
        if seen and any(label in each for each in seen.enabled):
            await self.watch(self.yard.together((member, seen, label)))

    async def tap(self, member, label, tournament=None):
        shown = self.witness.messages(tournament or self.tournament)
        await self.press(member, shown[-1] if shown else None, label)

    def players(self, match):
        return [self.members[seat.member.user_id] for seat in match.stored.seats]

    def thread(self, match):
        channel = self.backend.channels.get(match.stored.channel_id)
        return channel and ChannelHandle(self.yard.env, self.yard.guild, channel)

    def archive(self, thread_id, *, locked=False):
        self.backend.edit_channel(
            thread_id, {}, thread_metadata={"archived": True, "locked": locked}
        )

    async def move(self, match):
        seat = match.game.position.waiting[0]
        move = self._dice.choice(match.game.position.legal(seat))
        await self.slash(self.players(match)[seat - 1], "move", self.thread(match), move=str(move))

    async def open(self, match):
        """Of Blockade: a turn each, after which a resignation counts."""
        while len(self.witness.matches[match.number].stored.actions) < 4:
            played = len(self.witness.matches[match.number].stored.actions)
            move, player = ("e", "a1", "w", "b1")[played], self.players(match)[played // 2]
            await self.slash(player, "move", self.thread(match), move=move)
            assert len(self.witness.matches[match.number].stored.actions) > played

    async def resign(self, member, match):
        await self.press(member, await self.slash(member, "resign", self.thread(match)), "Resign")

    def loser(self, match):
        """Ann beats bob, who beats cat, who beats dan."""
        return max(self.players(match), key=lambda each: each.name)

    async def post(self, count=4, **options):
        terms = {"game": "blockade", "format": "knockout", "entry": 10, "prize": 60, "pause": 30}
        await self.slash(self.yard.eve, "tournament create", **terms | options)
        for member in list(self.members.values())[:count]:
            await self.tap(member, "Join")

    async def begin(self, count=4, **options):
        await self.post(count, **options)
        await self.tap(self.yard.eve, "Start now")

    async def play(self, *matches):
        for match in matches:
            await self.open(match)
            await self.resign(self.loser(match), match)

    async def play_out(self):
        for _ in range(20):
            if self.tournament.has_ended:
                return
            await (self.play(*self.games) if self.games else self.wait(30))

    async def crowns(self):
        return await self.yard.crowns(*self.members.values())

    async def ends_well(self):
        await self.play_out()
        await self.close()
        assert await self.crowns() == PRIZES

    async def close(self, *, can_post=True):
        self.wire.mend()
        await self.wait(CALM)
        self.witness.check_all_is_over(can_post=can_post)


@contextmanager
def hall_in(yard, monkeypatch):
    wire = Wire(yard, monkeypatch)
    with closing(Sql(yard.path)) as sql:
        yield Hall(yard, wire, TournamentWitness(yard, wire, sql))
