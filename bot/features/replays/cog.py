"""`/replay`, and the Replay button."""

import discord
from discord.app_commands import Choice

from bot.core.db.database import Database
from bot.core.db.errors import Unavailable
from bot.core.discord.cogs import Cog, button, command
from bot.core.discord.messages import FAILURES, Drawn, log_failure
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import current_locale, in_locale, phrase, say
from bot.core.limits import limit
from bot.core.refusals import NotAllowed
from bot.core.services import Core
from bot.features.boards.model import Verb
from bot.features.boards.views.screens import game_choice
from bot.features.matches.cog import may_see
from bot.features.matches.model.stored import StoredMatch
from bot.features.replays import store
from bot.features.replays.service import ReplayMaker

_SUGGESTED = 10


class ReplaysCog(Cog):
    _limit = limit("too_many_replays", 4)  # each takes seconds, and all servers wait in one line

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.maker = ReplayMaker()

    @command(
        "replay",
        phrase("Watch a game again as an animation, and get its record."),
        game=phrase("The game's number, shown above its board. Default: your last game."),
    )
    async def replay(self, reply: Reply, game: int | None = None) -> None:
        stored = await game_asked_for(self.db, reply, game)
        # Elsewhere, some who would see it may be kept out of the game's channel.
        here = reply.interaction.channel_id in (stored.venue.channel_id, stored.channel_id)
        await self._send(reply, stored, private=not here)

    @replay.autocomplete("game")
    async def _suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[int]]:
        return await own_games(self.db, interaction, typed)

    @button(Verb.REPLAY)
    async def _tapped(self, tap: Tap) -> None:
        await self._send(tap.reply, await game_tapped(self.db, tap), private=True)

    async def _send(self, reply: Reply, stored: StoredMatch, *, private: bool) -> None:
        reply.game = stored.id
        with self._limit.counting(reply.user_id), self.maker.jobs.place_in_line():
            await reply.think(private=private)
            with in_locale(current_locale.get() if private else stored.language):
                screen = await self.maker.replay(stored)
        try:
            await reply.send(Drawn(screen), private=private)
        except FAILURES as error:
            log_failure(f"game {stored.id}: its replay", error)
            await reply.note(say("I could not send the replay. Please ask again in a moment."))

    @Cog.listener()
    async def on_stopping(self) -> None:
        """A stop would otherwise wait for the whole line."""
        self.maker.jobs.pool.close()

    async def cog_unload(self) -> None:
        self.maker.jobs.pool.close()


async def game_asked_for(db: Database, reply: Reply, number: int | None) -> StoredMatch:
    """By default the asker's last. It must be theirs, or in a channel that they can see."""
    if number is not None:
        stored = await db.read(store.started_match, reply.guild_id, number)
    elif own := await db.read(store.played_by, reply.guild_id, reply.user_id, "", 1):
        (stored,) = own
    else:
        raise NotAllowed("no_game_yet")
    played = any(seat.member.user_id == reply.user_id for seat in stored.seats)
    if not played and not may_see(reply.interaction, stored.venue):
        raise NotAllowed("game_out_of_sight", number=stored.id)
    return stored


async def game_tapped(db: Database, tap: Tap) -> StoredMatch:
    stored = await db.read(store.started_match, tap.reply.guild_id, tap.press.number)
    if stored.created_at != tap.press.created_at:
        raise NotAllowed("no_such_game")
    return stored


async def own_games(
    db: Database, interaction: discord.Interaction, typed: str
) -> list[Choice[int]]:
    guild_id, user_id, begun = interaction.guild_id or 0, interaction.user.id, str(typed).strip()
    try:
        games = await db.read(store.played_by, guild_id, user_id, begun, _SUGGESTED)
    except Unavailable:
        return []
    return [Choice(name=game_choice(each), value=each.id) for each in games]
