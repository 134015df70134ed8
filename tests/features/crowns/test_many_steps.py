"""The steps of the ledger's state machine, through slash commands and buttons."""

import re
from collections import Counter
from random import Random

import discord
import pytest

from bot.core.refusals import SENTENCES
from bot.core.services import Core
from bot.core.words import period
from bot.features.members.model import Person
from tests.support.ledger_steps import ADMIN, SHORT_CLOCK, USERS, Run
from tests.support.sql import all_are_present
from tests.support.yard import EPOCH

pytestmark = pytest.mark.slow

# Fewer games than in the state machine, since each move draws a picture. No races, since
# simcord takes one command at a time.
STEPS = {"start": 4, "offer": 4, "accept": 4, "resign": 9, "play_out": 2, "call_off": 1}
STEPS |= {"time_out": 2, "void": 9, "give": 35, "grant": 21, "daily": 25, "repeat": 4}
STEPS |= {"configure": 6, "leave": 8, "stay": 2, "look": 4, "wait": 8, "restart": 1}
KINDS = {"gift", "gift, repeated", "daily", "grant", "taken back", "settings", "went idle"}
KINDS |= {"game with a stake", "resigned", "timed out", "called off", "voided", "reversed"}
KINDS |= {"deleted at once", "deleted after a game", "deletion cancelled", "came back"}
REFUSALS = {
    reason: re.compile(".+".join(map(re.escape, re.split(r"\{.*?\}", sentence))))
    for reason, sentence in SENTENCES.items()
}


def refusal(answer):
    text = answer.text if answer else ""
    return next((reason for reason, words in REFUSALS.items() if words.match(text)), None)


class FrontDoor:
    def __init__(self, yard):
        self.yard, self.path, self.dice, self.now = yard, yard.path, yard.dice, EPOCH
        park = yard.park.guild
        keepers = park.create_role("keepers", permissions=discord.Permissions(manage_guild=True))
        self.guilds = {"yard": yard.guild, "park": park}
        self.lobbies = {"yard": yard.channel, "park": yard.park}
        self.members = {("yard", name): getattr(yard, name) for name in USERS}
        for name in USERS:
            roles = [keepers] if name == ADMIN else []
            self.members["park", name] = park.add_member(getattr(yard, name).user, roles=roles)
        self.channels, self.challenges, self.interactions = {}, {}, {}
        self._read_from(yard.core.db)

    def _read_from(self, db):
        # For the checks alone: outside the bot, its own clock is the wall's.
        self.core = Core(db, lambda: self.now)

    def person(self, server, name):
        user_id = self.members[server, name].id
        registered_at = int(discord.utils.snowflake_time(user_id).timestamp())
        return Person(self.guilds[server].id, server, user_id, name, name, registered_at)

    async def _slash(self, server, name, command, number=None, /, **options):
        channel = self.channels[number] if number else self.lobbies[server]
        return await self.yard.slash(self.members[server, name], command, channel, **options)

    async def _tap(self, server, name, seen, label):
        return refusal(await self.yard.tap(self.members[server, name], seen, label))

    async def _on_board(self, server, name, number, label):
        return await self._tap(server, name, self.yard.board(self.channels[number]), label)

    async def _request(self, request, server, name, command, /, **options):
        """A request that has been made before is delivered again."""
        backend = self.yard.env.backend
        if request in self.interactions:
            backend.emit("INTERACTION_CREATE", self.interactions[request])
            return await self.settle()
        before = len(backend.transcript)
        answer = await self._slash(server, name, command, **options)
        events = list(backend.transcript)[before:]
        self.interactions[request] = next(e[2] for e in events if e[1] == "INTERACTION_CREATE")
        return refusal(answer)

    async def settle(self):
        await self.yard.settle()

    async def wait(self, server, seconds):
        # With the bot down, or every running game would run out of time.
        await self.restart(server, seconds)

    async def restart(self, server, down_for=0):
        await self.yard.restart(down_for)
        self.now += down_for
        self._read_from(self.yard.core.db)

    async def look(self, server, name):
        return refusal(await self._slash(server, name, "leaderboard"))

    async def daily(self, server, name, request):
        return await self._request(request, server, name, "crowns daily")

    async def give(self, server, name, to, crowns, request):
        options = {"member": self.members[server, to], "amount": crowns}
        return await self._request(request, server, name, "crowns give", **options)

    async def grant(self, server, admin, to, crowns, request):
        options = {"member": self.members[server, to], "amount": crowns, "reason": f"for {to}"}
        return await self._request(request, server, admin, "admin grant", **options)

    async def configure(self, server, admin, values, request):
        return await self._request(request, server, admin, "admin settings", **values)

    async def void(self, server, admin, number, request):
        return await self._request(request, server, admin, "admin void", game=number)

    async def challenge(self, server, name, opponent, offer, number):
        # A channel each, so that a member can have crowns held for several games.
        guild = self.guilds[server]
        threadless = {guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
        self.channels[number] = guild.create_text_channel(f"game-{number}", overwrites=threadless)
        options = {"size": "10x7", "cap": offer.cap} if offer.cap else dict(offer.options)
        options |= {"stake": offer.stake, "clock": period(offer.clock)}
        options |= {"opponent": self.members[server, opponent]} if opponent else {}
        answer = await self._slash(server, name, offer.game, number, **options)
        self.challenges[number] = next(iter(self.yard.public(self.channels[number])), None)
        return refusal(answer)

    async def join(self, server, name, number):
        all_are_present(self.path)
        challenge = self.challenges[number]
        return await self._tap(server, name, challenge, challenge.labels[0])

    async def cancel(self, server, name, number):
        return await self._tap(server, name, self.challenges[number], "Cancel")

    async def move(self, server, name, number, move):
        return refusal(await self._slash(server, name, "move", number, move=str(move)))

    async def scatter(self, server, name, number):
        return await self._on_board(server, name, number, "Scatter")

    async def resign(self, server, name, number, margin):
        asked = await self._slash(server, name, "resign", number)
        return refusal(asked) or await self._tap(server, name, asked, "Resign")

    async def call_off(self, server, name, number):
        return await self._on_board(server, name, number, "Call it off")

    async def time_out(self, server, by, number):
        for _ in range(1 if by else 2):
            await self.yard.wait(SHORT_CLOCK)
            self.now += SHORT_CLOCK
        return by and await self._on_board(server, by, number, "Claim win")

    async def leave(self, server, name):
        asked = await self._slash(server, name, "privacy delete")
        return refusal(asked) or await self._tap(server, name, asked, "Delete my data")

    async def stay(self, server, name):
        asked = await self._slash(server, name, "privacy delete")
        return await self._tap(server, name, asked, "Cancel the deletion")


async def test_a_busy_yard_keeps_the_books_that_the_model_does(yard):
    run, chance = Run(FrontDoor(yard), thorough_every=25), Random(1)
    steps = list(Counter(STEPS).elements())
    for name in ["too_young", *chance.sample(steps, len(steps))]:
        await run.step(name, chance)
    await run.finish()
    assert run.happened.keys() >= KINDS
