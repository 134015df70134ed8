"""The one helper between the tests and simcord: a server with the real bot in it."""

import io
import logging
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property
from random import Random

import discord
import simcord
from PIL import Image
from simcord.backend import serializers
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot.app import CHORES, build_client, open_core
from bot.core.db.opening import snapshot
from bot.core.discord.client import discord_clock
from bot.core.discord.replies import POSTED
from bot.core.logs import keep_hands_out_of_logs
from bot.features.audit.service import audit, stored_match
from bot.features.audit.store import balances, match_numbers
from bot.features.computer.service import Computer
from bot.features.matches.model.match import exported
from bot.features.reviews.service import Reviewer
from bot.playground.locales import with_locales
from tests.support import schema
from tests.support.shortcuts import new_database, remembering_pictures

EPOCH = 1767225600
"""When simcord's clock starts. `Seen.deadline` counts from here."""
EVERY_BOARD = ["Rules", "Call it off"]
ASIDES = [*EVERY_BOARD, "Review", "Replay", "Hint", "Resign", "Take back"]
NEAR_SECONDS = 2
"""A timer further off than this waits for `advance_time`."""


class Dice(Random):
    """Seeded, with rolls that a test can set. Season Sales seats the challenger first."""

    def __init__(self):
        super().__init__(7)
        self.rolls = []

    def randint(self, low, high):
        return self.rolls.pop(0) if self.rolls else super().randint(low, high)

    def sample(self, population, k):
        return list(population)[:k]


@dataclass(frozen=True)
class Seen:
    """A message as it was when someone looked."""

    payload: dict
    png: bytes | None
    pinged: list[int]
    files: dict[str, bytes]

    @classmethod
    def of(cls, backend, message):
        payload = dict(serializers.message_payload(backend, message))
        files = {each["filename"]: backend.cdn.get(each["url"]) for each in payload["attachments"]}
        return cls(payload, next(iter(files.values()), None), list(message.ping_user_ids), files)

    id = property(lambda self: int(self.payload["id"]))
    channel_id = property(lambda self: int(self.payload["channel_id"]))
    text = property(lambda self: self.payload["content"])
    private = property(lambda self: bool(self.payload["flags"] & 64))
    file = property(lambda self: self.payload["attachments"][0]["filename"])
    description = property(lambda self: self.payload["attachments"][0]["description"])
    image = property(lambda self: Image.open(io.BytesIO(self.png)))
    buttons = property(
        lambda self: [b for r in self.payload["components"] for b in r["components"]]
    )
    labels = property(lambda self: [b["label"] for b in self.buttons])
    enabled = property(lambda self: [b["label"] for b in self.buttons if not b.get("disabled")])
    offered = property(lambda self: [label for label in self.enabled if label not in ASIDES])
    deadline = property(lambda self: int(re.search(r"<t:(\d+):R>", self.text)[1]) - EPOCH)

    def custom_id(self, label):
        """Of the button with that label, or else the only one whose label holds it."""
        found = [b for b in self.buttons if b["label"] == label]
        found = found or [b for b in self.buttons if label in b["label"]]
        assert len(found) == 1, f"{label!r} among {self.labels}"
        return found[0]["custom_id"]


class Yard:
    def __init__(self, path):
        self.path = path
        self.dice = Dice()
        self.rate_limits = False
        self.think_seconds = 0.02
        self.test_server = None
        self.workers = []
        self.locales = {}
        """Of members' clients and of servers, by id. simcord gives every one as en-US."""
        self.lost_answers = 0
        """How many interactions the test itself has kept from being answered. `None`: any."""

    async def new_bot(self):
        self.core = await open_core(
            self.path, discord_clock, self.dice, rate_limits=self.rate_limits
        )
        self.core.get(Computer).seconds = self.think_seconds
        self.core.get(Reviewer).seconds = self.think_seconds / 4
        self.workers.append(self.core.get(Computer).thinking.pool)
        return build_client(self.core, self.test_server)

    def move_in(self, env, **where):
        self.env = env
        env.backend.emit = with_locales(env.backend.emit, self.locales)
        self.guild = env.create_guild("The Yard", **where)
        self.channel = self.guild.create_text_channel("yard")
        self.ann, self.bob, self.cat, self.dan = map(self.member, ("ann", "bob", "cat", "dan"))

    @cached_property
    def threadless(self):
        """A channel where the bot may make no thread."""
        denied = {self.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
        return self.guild.create_text_channel("shed", overwrites=denied)

    async def without_threads(self):
        """For many games in the one channel."""
        await self.slash(self.eve, "admin settings", threads="never")

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    @cached_property
    def computer(self):
        """The bot itself, to name as an opponent."""
        user = simcord.UserHandle(self.env, self.env.backend.bot_user)
        return simcord.MemberActor(self.env, self.guild, user)

    @cached_property
    def keepers(self):
        """A role with the least permission that makes an admin."""
        return self.guild.create_role("keepers", permissions=discord.Permissions(manage_guild=True))

    @cached_property
    def eve(self):
        return self.member("eve", roles=[self.keepers])

    @cached_property
    def park(self):
        """The channel of a second server."""
        self._visitors = {}
        self._park = self.env.create_guild("The Park")
        return self._park.create_text_channel("lawn")

    def visitor(self, member):
        """The same user, as a member of the second server."""
        park = self.park.guild
        if member.id not in self._visitors:
            self._visitors[member.id] = park.add_member(member.user)
        return self._visitors[member.id]

    async def in_the_park(self, member, name, /, **options):
        return await self.slash(self.visitor(member), name, self.park, **options)

    async def restart(self, down_for=0):
        """As after a crash: the old bot is told nothing."""
        await self.core.aclose()
        if down_for:
            await self.env.restart_bot(
                discord.AutoShardedClient(intents=discord.Intents(guilds=True))
            )
            await self.wait(down_for)
        await self.env.restart_bot(await self.new_bot())

    def messages(self, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [Seen.of(self.env.backend, message) for message in stored]

    def public(self, channel=None):
        return [message for message in self.messages(channel) if not message.private]

    def pings(self, member, channel=None):
        """The messages that notified a member, challenges and boards apart."""
        told = [message for message in self.public(channel) if member.id in message.pinged]
        return [message for message in told if not message.png and not message.buttons]

    def board(self, channel=None):
        return [message for message in self.public(channel) if message.png][-1]

    def dms(self, member):
        return [m for m in self.messages(member.user.dm_channel) if m.payload["author"].get("bot")]

    def dm(self, member):
        (game,) = [message for message in self.dms(member) if message.png]
        return game

    def now(self, seen):
        """That message or, if it is a board that has come down, the one in its place."""
        backend = self.env.backend
        stored = backend.messages[seen.channel_id]
        if seen.id in stored:
            return Seen.of(backend, stored[seen.id])
        game = re.match(r"\*\*.*?\*\*", seen.text)[0]
        later = (Seen.of(backend, each) for each in reversed(stored.values()))
        return next(m for m in later if m.png and not m.private and m.text.startswith(game))

    async def settle(self):
        await self.env.settle()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def dispatch(self, event, *arguments):
        """An event of discord.py's own, for which simcord has no cause."""
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)

    async def as_the_bot(self, work):
        """On simcord's clock, which a test's own code is not."""
        with self.env._bot_scope():
            await work
        await self.settle()

    async def chat(self, count, channel=None):
        for line in range(count):
            await self.dan.send(channel or self.channel, f"chat {line}")

    async def _answer(self, result):
        await self.settle()
        last = result.followups[-1] if result.followups else result.response
        return self._posted_instead(result) or (last and Seen.of(self.env.backend, last._message))

    def _posted_instead(self, result):
        """On a slow machine an answer is deferred, and a challenge or a board follows by itself."""
        asked, backend = result._interaction, self.env.backend
        only_says_so = result.response and result.response._message.content == POSTED
        if not (only_says_so or (asked.source_message_id and result.deferred)) or result.followups:
            return None
        later = [m for m in backend.messages.get(asked.channel_id, {}).values() if m.id > asked.id]
        posted = [m for m in later if m.components and not m.flags & 64]
        return Seen.of(backend, posted[-1]) if posted else None

    async def slash(self, member, name, channel=None, /, **options):
        return await self._answer(await member.slash(channel or self.channel, name, **options))

    async def suggestions(self, member, begun):
        found = await member.autocomplete(self.channel, "move", "move", begun)
        return [choice["value"] for choice in found]

    async def type_dm(self, member, text):
        """Returns the answer. After a move, the board follows that."""
        sent = await member.send_dm(text)
        await self.settle()
        return next((each for each in self.dms(member) if each.id > sent.id), None)

    async def tap(self, member, seen, *labels):
        """Tap buttons of one message in turn, as it changes. Returns the last answer."""
        for label in labels:
            seen = self.now(seen)
            stored = self.env.backend.get_message(seen.channel_id, seen.id)
            actor = member.user if seen.channel_id == member.user.dm_channel.id else member
            custom_id = seen.custom_id(label)
            result = await actor.click(ResponseMessage(self.env, stored), custom_id=custom_id)
            answer = await self._answer(result)
        return answer

    def press(self, member, seen, custom_id):
        """On a message as it was seen, without waiting. Returns simcord's record of it."""
        backend = self.env.backend
        record, payload = base_payload(
            backend,
            type=3,
            channel_id=seen.channel_id,
            guild_id=backend.get_channel(seen.channel_id).guild_id,
            user_id=member.id,
            data={"custom_id": custom_id, "component_type": 2},
        )
        record.source_message_id = seen.id
        backend.emit("INTERACTION_CREATE", {**payload, "message": seen.payload})
        return record

    async def together(self, *presses):
        """Send (member, seen, label) presses at once, on the messages as they were seen."""
        records = [
            self.press(member, seen, label if ":" in label else seen.custom_id(label))
            for member, seen, label in presses
        ]
        return [await self._answer(InteractionResult(self.env, record)) for record in records]

    async def at_once(self, *commands):
        """Send (member, name, options) commands together. Returns the answers."""
        backend, held = self.env.backend, []
        emit, backend.emit = backend.emit, lambda *event: held.append(event)
        results = [
            await member.slash(self.channel, name, **given) for member, name, given in commands
        ]
        backend.emit = emit
        for event in held:
            emit(*event)
        return [await self._answer(result) for result in results]

    async def twice(self, member, name, /, **options):
        """A command whose interaction Discord delivers a second time."""
        answer = await self.slash(member, name, **options)
        await self.again()
        return answer

    async def again(self, after=0):
        """Deliver the last interaction once more, and leave it to the database to notice."""
        self.env.bot.admission.seen.clear()
        await self.wait(after)
        self.deliver_again()
        await self.settle()

    def deliver_again(self):
        events = self.env.backend.transcript
        *_, (_, event, payload) = (each for each in events if each[1] == "INTERACTION_CREATE")
        self.env.backend.emit(event, payload)

    async def start(self, game, first=None, second=None, channel=None, **options):
        """Challenge and accept. Returns the board."""
        first, second = first or self.ann, second or self.bob
        challenge = await self.slash(first, game, channel, opponent=second, **options)
        return await self.tap(second, challenge, "Accept")

    async def records(self):
        with snapshot(self.path, CHORES) as sql:
            matches = [stored_match(sql, n) for n in match_numbers(sql)]
        return [exported(match) for match in matches if match.started]

    async def actions(self, index=-1):
        return (await self.records())[index]["actions"]

    async def outcome(self, index=-1):
        return (await self.records())[index]["outcome"]

    async def audit(self):
        with snapshot(self.path, CHORES) as sql:
            return audit(sql)

    async def balances(self):
        found = {}
        with snapshot(self.path, CHORES) as sql:
            for guild_id, user_id, crowns in balances(sql):
                found.setdefault(guild_id, {})[user_id] = crowns
        return found

    async def crowns(self, *members):
        balances = await self.balances()
        return [balances[member.guild.id][member.id] for member in members]


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        self.seen.append(self.format(record))


@asynccontextmanager
async def simulating(bot, **options):
    """`simcord.run`, for a fixture, whose set-up and teardown run in different contexts."""
    env = simcord.Env(bot, settle_timeout=30, **options)
    schedule = env._schedule_timer

    def only_if_near(record, *rest):
        # simcord also fires timers by the wall clock, which would let a slow test run out of time.
        if record.when - env._virtual_time < NEAR_SECONDS:
            schedule(record, *rest)

    env._schedule_timer = only_if_near
    # It naps for 50 ms whenever it finds nothing but a callback left, which adds up to minutes.
    settle = env._settle_internal
    env._settle_internal = lambda **how: settle(**{**how, "idle": 0.003})
    await env.start()
    try:
        yield env
    finally:
        await env.shutdown()
    env.raise_errors()


@asynccontextmanager
async def open_yard(path):
    """On leaving, it fails on anything that no test should ever cause."""
    keep_hands_out_of_logs()
    await new_database(path)
    yard, errors = Yard(path), _Errors()
    yard.logged_errors = errors.seen
    bot = await yard.new_bot()
    logging.getLogger().addHandler(errors)
    try:
        async with remembering_pictures(), simulating(bot, shard_count=2) as env:
            yard.move_in(env, shard_id=1)  # since DMs arrive on shard 0
            await env.settle()
            yield yard
            await env.settle()
    finally:
        logging.getLogger().removeHandler(errors)
        for workers in yard.workers:
            workers.close()
        await yard.core.aclose()
    assert not errors.seen, "error in the log"
    await check_conduct(yard)


async def check_conduct(yard):
    interactions = yard.env.backend.interactions.values()
    unanswered = [each for each in interactions if not each.responded or each.loading]
    assert yard.lost_answers in (len(unanswered), None), "unacknowledged interaction"
    assert not (await yard.audit()).problems
    if schema.SPEC.exists():
        rejections = (schema.rejection(r.method, r.path, r.json) for r in yard.env.http_requests)
        assert not [each for each in rejections if each], "request that the schema rejects"
