"""Starting a game with any options, and finding it wherever the bot has put it."""

from dataclasses import dataclass

from bot.core.services import Core
from bot.features.matches.service import Matches
from bot.features.turns.service import Turns
from bot.games import parse_action
from tests.support.moves import tap_out, type_out
from tests.support.yard import Seen, Yard

STARTING_CROWNS = 1000


@dataclass(frozen=True)
class Hosted:
    yard: Yard
    challenge: Seen
    players: tuple
    """In seat order."""

    @property
    def channel(self):
        return next(iter(self.yard.channel.threads), self.yard.channel)

    @property
    def board(self):
        """Looked up afresh, since a buried board is posted again."""
        return self.yard.board(self.channel)

    def now(self):
        return int(self.yard.env.now().timestamp())

    async def press(self, player, label):
        return await self.yard.tap(player, self.board, label)

    async def tap(self, *actions):
        await tap_out(self.yard, actions, lambda _: self.board, self.players)

    async def type(self, *actions):
        moves = self._load_the_die(actions)
        await type_out(self.yard, *moves, channel=self.channel, players=self.players)

    async def skip_through(self, *actions):
        """Make moves through the services on the same database, so that no board is drawn."""
        core = Core(self.yard.core.db, self.now, self.yard.dice)
        match = await core.get(Matches).get((await self.record())["id"])
        for action in map(parse_action, self._load_the_die(actions)):
            user_id = self.players[action.seat - 1].id
            match = await core.get(Turns).move(
                match.number, user_id, match.stored.prompt, [action.move]
            )
        await self.yard.slash(self.players[0], "board", self.channel)

    def _load_the_die(self, actions):
        """Returns the actions that are not rolls."""
        self.yard.dice.rolls += [int(a.split()[1]) for a in actions if a.startswith("roll")]
        return [action for action in actions if not action.startswith("roll")]

    async def record(self):
        (record,) = await self.yard.records()
        return record

    async def gains(self):
        """By seat, the crowns to spend beyond those that a member starts with."""
        return [crowns - STARTING_CROWNS for crowns in await self.yard.crowns(*self.players)]


async def host(yard, game, *, named=True, **options):
    """Ann challenges. Bob, and then cat and dan if there are seats for them, take it up."""
    players = (yard.ann, yard.bob, yard.cat, yard.dan)[: options.get("players", 2)]
    opponent = {"opponent": yard.bob} if named else {}
    challenge = await yard.slash(yard.ann, game, **opponent, **options)
    for player in players[1:]:
        await yard.tap(player, challenge, "Accept" if named and player is yard.bob else "Join")
    return Hosted(yard, challenge, players)
