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
from bot.core.db.sql import Sql
from bot.core.discord.messages import Drawn, digest
from bot.core.scheduler import Outage, record_connected
from bot.core.services import Core
from bot.features.boards.store import note_post, posts_of
from bot.features.boards.views import screens
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.challenges.settings import CLOCKS
from bot.features.clocks.store import give_back
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, SHOWN_DEADLINE, Terms, Venue
from bot.features.matches.service import MatchWriter
from bot.features.members.model import Person
from bot.games import Game

_SEEDS = 20


@dataclass(frozen=True)
class Stock:
    path: Path
    tables: list[Table]

    async def copy(self, to: Path, down_for: int = 0) -> list[Table]:
        """As if the bot had stopped that many seconds ago."""
        shutil.copyfile(self.path, to)
        async with opened(to) as core:
            await core.db.write(_as_if_stopped_at, int(time()) - down_for)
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
    async with opened(path, lambda: now, dice) as core:
        writer, made = core.get(MatchWriter), []
        for _, guild_id, states in zip(range(games), cycle(guild_ids), cycle(played)):
            game = dice.choice(states)
            match = await writer.save(await _started(core, guild_id, game), game)
            made.append(await _posted(core, match))
        await core.db.write(record_connected, now)
    dice.shuffle(made)
    return Stock(path, made)


def _as_if_stopped_at(sql: Sql, now: int) -> None:
    give_back(sql, Outage(sql.value("SELECT at FROM pulse"), now, was_cut_off=False))
    record_connected(sql, now)
    sql.change("UPDATE posts SET behind = 0")
    sql.change("DELETE FROM events")
    sql.change("DELETE FROM timers WHERE kind = ?", SHOWN_DEADLINE)


async def _started(core: Core, guild_id: int, game: Game) -> Match:
    async def no_thread(_: Match) -> None:
        return None

    host, guest = (
        Person(guild_id, "The Yard", user_id, name, name, 0)
        for user_id in (payloads.snowflake(), payloads.snowflake())
        for name in [payloads.name_of(user_id)]
    )
    start, clock = game.position, CLOCKS["5 minutes"].seconds
    terms = Terms(start.game, start.rules, start.options, STAKE, start.default_cap, clock)
    match = await core.get(Challenges).issue(Venue(payloads.snowflake(), False), terms, host, None)
    return await core.get(Lobbies).join(match.number, guest, no_thread)


async def _posted(core: Core, match: Match) -> Table:
    stored, screen, message_id = match.stored, screens.screen(match), payloads.snowflake()
    post = replace(
        (await core.db.read(posts_of, match.number))[CHANNEL],
        channel_id=stored.channel_id,
        message_id=message_id,
        digest=digest(screen),
        turn=stored.turn,
    )
    await core.db.write(note_post, post, stored.version)
    sent = {
        "content": screen.text,
        "components": Drawn(screen).to_edit()["view"].to_components(),
        "attachments": [{"filename": "board.png"}],
    }
    shown = payloads.message(stored.guild_id, stored.channel_id, message_id, sent)
    first, second = (seat.member.user_id or 0 for seat in stored.seats)
    return Table(stored.guild_id, stored.channel_id, stored.terms.game, (first, second), shown)
