"""`/replay`, and the Replay button."""

import discord
from discord import app_commands

from bot.app import NotAllowed, Play, StoredMatch, Unavailable
from bot.core import descriptions as words
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.messages import FAILURES, Drawn, log_failure
from bot.core.discord.replies import Reply, answering
from bot.core.i18n import say
from bot.core.screen import Verb
from bot.features.boards.views.board import game_suggestion
from bot.features.members import cog as people
from bot.features.members.views import Names
from bot.features.replays.maker import ReplayMaker
from bot.features.replays.views import message as replays

_SUGGESTED = 10


def add_replay_command(tree: app_commands.CommandTree, play: Play, studio: ReplayMaker) -> None:
    async def own_games(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        guild_id, user_id = interaction.guild_id or 0, interaction.user.id
        try:
            games = await play.replays.own(guild_id, user_id, str(typed).strip(), _SUGGESTED)
        except Unavailable:
            return []
        return [app_commands.Choice(name=_label(each), value=each.id) for each in games]

    @tree.command(description=words.DOES["replay"])
    @app_commands.describe(game=words.REPLAY_OPTION)
    @app_commands.autocomplete(game=own_games)
    async def replay(interaction: discord.Interaction, game: int | None = None) -> None:
        async with answering(interaction) as reply:
            guild_id, user_id = interaction.guild_id or 0, interaction.user.id
            if game is None:
                stored = await play.replays.last(guild_id, user_id)
            else:
                stored = await play.replays.numbered(guild_id, game)
            played = any(seat.member.user_id == user_id for seat in stored.seats)
            if not played and not people.may_see(interaction, stored.venue):
                raise NotAllowed("game_out_of_sight", number=stored.id)
            # Elsewhere, some who would see it may be kept out of the game's channel.
            here = interaction.channel_id in (stored.venue.channel_id, stored.channel_id)
            await _send(play, studio, reply, stored, private=not here)


def _label(stored: StoredMatch) -> str:
    members = [seat.member for seat in stored.seats]
    names = list(map(Names(members).of, members))
    return game_suggestion(stored.terms.game, stored.id, names, over=bool(stored.outcome))


async def _pressed(p: Pressed) -> None:
    stored = await p.play.replays.numbered(p.reply.interaction.guild_id, p.number)
    if stored.created_at != p.press.created_at:
        raise NotAllowed("no_such_game")
    await _send(p.play, p.studio, p.reply, stored, private=True)


HANDLERS: dict[Verb, Handler] = {Verb.REPLAY: _pressed}


async def _send(
    play: Play, studio: ReplayMaker, reply: Reply, stored: StoredMatch, *, private: bool
) -> None:
    reply.game = stored.id
    with play.replays.limit.counting(reply.interaction.user.id), studio.place_in_line():
        await reply.think(private=private)
        screen = await studio.replay(stored)
    try:
        await reply.send(Drawn(screen), private=private)
    except FAILURES as error:
        log_failure(f"game {stored.id}: its replay", error)
        await reply.note(say(replays.NOT_SENT))
