"""Holding a tournament through the front door."""

from dataclasses import dataclass

from simcord import ChannelHandle

from bot.app import CHORES
from bot.core.db.opening import snapshot
from bot.features.audit.service import stored_tournament
from bot.features.tournaments.store.reading import tournament_numbers
from bot.features.tournaments.views.record import tournament_record
from tests.support.moves import resign, type_out

OPENING = ["1 e", "1 a1", "2 w", "2 b1"]
"""A turn each of Blockade, after which a resignation counts."""


def crowd(yard, count):
    """The yard's four members, and as many more as it takes."""
    known = [yard.ann, yard.bob, yard.cat, yard.dan]
    return [*known, *(yard.member(f"guest{n}") for n in range(5, count + 1))][:count]


def records(yard):
    with snapshot(yard.path, CHORES) as sql:
        return [tournament_record(stored_tournament(sql, n)) for n in tournament_numbers(sql)]


@dataclass
class Held:
    yard: object
    number: int
    members: dict

    record = property(lambda self: records(self.yard)[self.number - 1])
    state = property(lambda self: self.record["state"])
    round = property(lambda self: self.record["rounds"][-1])
    games = property(lambda self: [each for each in self.round if each["winners"] is None])

    @property
    def messages(self):
        return [m for m in self.yard.public() if f"(tournament {self.number})" in m.text]

    @property
    def message(self):
        (one,) = [each for each in self.messages if " is over." not in each.text]
        return one

    @property
    def podium(self):
        (one,) = [each for each in self.messages if " is over." in each.text]
        return one

    def players(self, pairing):
        return [self.members[each] for each in pairing["players"]]

    def pairing_of(self, member):
        return next(each for each in self.round if str(member.id) in each["players"])

    def thread(self, pairing):
        channel = self.yard.env.backend.get_channel(int(pairing["channel"]))
        return ChannelHandle(self.yard.env, self.yard.guild, channel)

    def standings(self, *keys):
        """By name, the best first."""
        return {
            self.members[each["player"]].name if each["player"] else None: (
                tuple(each[key] for key in keys) if keys[1:] else each[keys[0]]
            )
            for each in self.record["standings"]
        }

    async def join(self, *members):
        for member in members:
            self.members[str(member.id)] = member
            answer = await self.yard.tap(member, self.message, "Join")
        return answer

    async def seats(self, pairing):
        game = next(each for each in await self.yard.records() if each["id"] == pairing["game"])
        return self.players(game)

    async def open(self, pairing):
        """Of Blockade."""
        seats = await self.seats(pairing)
        await type_out(self.yard, *OPENING, channel=self.thread(pairing), players=seats)

    async def lose(self, member):
        """Their game of Blockade, so that it is rated."""
        pairing = self.pairing_of(member)
        await self.open(pairing)
        await resign(self.yard, member, self.thread(pairing))

    async def play_round(self):
        """Whoever joined first wins each game."""
        order = list(self.members)
        for pairing in self.games:
            await self.lose(self.members[max(pairing["players"], key=order.index)])

    async def play_out(self):
        while self.state == "running":
            assert self.games, "a pause is running"
            await self.play_round()


async def post(yard, members=(), by=None, game="blockade", **options):
    """By ann, unless told, with those members joined."""
    answer = await yard.slash(
        by or yard.ann, "tournament create", game=game, **{"pause": 0, **options}
    )
    assert "Join" in answer.labels, answer.text
    held = Held(yard, len(records(yard)), {})
    if members:
        await held.join(*members)
    return held


async def begin(yard, count=4, by=None, **options):
    """With so many of the `crowd`, in its first round."""
    held = await post(yard, crowd(yard, count), by, **options)
    await yard.tap(by or yard.ann, held.message, "Start now")
    return held
