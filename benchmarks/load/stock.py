"""A database of live games, half of each kind, at every stage of play."""

import shutil
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from random import Random
from time import time

from benchmarks.big_server import opened
from benchmarks.lively_games import lively_game
from benchmarks.load import payloads
from benchmarks.load.tables import STAKE, Table
from bot.app import CHANNEL, Match, Person, Play, Terms, Venue
from bot.core.discord.messages import Drawn, digest
from bot.features.boards.views import screens
from bot.features.matches.service.recorder import Recorder
from bot.features.servers.model import ServerSettings
from bot.games import Game

_SEEDS = 20
_NEVER = 10**9


@dataclass(frozen=True)
class Stock:
    path: Path
    tables: list[Table]

    async def copy(self, to: Path, down_for: int = 0) -> list[Table]:
        """As if the bot had stopped that many seconds ago."""
        shutil.copyfile(self.path, to)
        async with opened(to) as store:
            await store.clocks.give_back(int(time()) - down_for, _NEVER)
        return [
            replace(table, shown=deepcopy(table.shown), dice=Random(seed))
            for seed, table in enumerate(self.tables)
        ]


async def stock(path: Path, games: int, servers: int) -> Stock:
    dice, now = Random(1), int(time()) - 86400
    played = [
        [each for each in lively_game(name, {}, seed) if each.position.waiting]
        for seed in range(_SEEDS)
        for name in ("blockade", "sales")
    ]
    guild_ids = [payloads.snowflake() for _ in range(servers)]
    async with opened(path) as store:
        play = Play(store, lambda: now, dice, rate_limits=False)
        recorder, made = Recorder(store, play.clock, dice), []
        for _, guild_id, states in zip(range(games), cycle(guild_ids), cycle(played)):
            game = dice.choice(states)
            match = await recorder.save(await _started(play, guild_id, game), game)
            made.append(await _posted(play, match))
        await store.clocks.pulse(now)
    dice.shuffle(made)
    return Stock(path, made)


async def _started(play: Play, guild_id: int, game: Game) -> Match:
    async def no_thread(_: Match) -> None:
        return None

    host, guest = (
        Person(guild_id, "The Yard", user_id, name, name, 0)
        for user_id in (payloads.snowflake(), payloads.snowflake())
        for name in [payloads.name_of(user_id)]
    )
    start, clock = game.position, ServerSettings().default_clock
    terms = Terms(start.game, start.rules, start.options, STAKE, start.default_cap, clock)
    match = await play.challenges.issue(Venue(payloads.snowflake(), False), terms, host, None)
    return await play.lobbies.join(match.number, guest, no_thread)


async def _posted(play: Play, match: Match) -> Table:
    stored, screen, message_id = match.stored, screens.screen(match), payloads.snowflake()
    post = replace(
        (await play.posts.of(match.number))[CHANNEL],
        channel_id=stored.channel_id,
        message_id=message_id,
        digest=digest(screen),
        turn=stored.turn,
    )
    await play.posts.note(post, stored.version)
    sent = {
        "content": screen.text,
        "components": Drawn(screen).to_edit()["view"].to_components(),
        "attachments": [{"filename": "board.png"}],
    }
    shown = payloads.message(stored.guild_id, stored.channel_id, message_id, sent)
    first, second = (seat.member.user_id or 0 for seat in stored.seats)
    return Table(stored.guild_id, stored.channel_id, stored.terms.game, (first, second), shown)
