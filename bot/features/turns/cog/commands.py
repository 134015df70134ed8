"""The slash commands for a game that is running."""

import discord
from discord import app_commands

from bot.app import CHANNEL, Match, NotAllowed, Play, Unavailable
from bot.core import descriptions as words
from bot.core.discord.replies import Reply, answering
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.views import screens
from bot.features.members import cog as people
from bot.features.turns import views as notes
from bot.features.turns.cog.typed import Typing
from bot.games.typed import completions

MOST_SUGGESTIONS = 25


def add_playing_commands(tree: app_commands.CommandTree, play: Play, poster: BoardUpdater) -> None:
    async def own_game(interaction: discord.Interaction) -> Match:
        return await play.matches.in_channel(interaction.user.id, interaction.channel_id or 0)

    async def game_for(reply: Reply) -> Match:
        match = await own_game(reply.interaction)
        reply.game = match.number
        await play.matches.note_name(match, people.person(reply.interaction))
        return match

    @tree.command(name="move", description=words.DOES["move"])
    @app_commands.describe(move=words.MOVE_OPTION)
    async def make_move(interaction: discord.Interaction, move: str) -> None:
        async with answering(interaction) as reply:
            match = await game_for(reply)
            await reply.promise()
            await Typing(play, poster, interaction.user.id).command(match, move, reply.note)

    @make_move.autocomplete("move")
    async def suggest(
        interaction: discord.Interaction, begun: str
    ) -> list[app_commands.Choice[str]]:
        try:
            match = await own_game(interaction)
        except (NotAllowed, Unavailable):
            return []
        seat = match.seat_of(interaction.user.id)
        return [
            # The name reads as the same move, since Discord sends the name once it is edited.
            app_commands.Choice(name=notes.typed(moves), value=" ".join(map(str, moves)))
            for moves in completions(match.view(seat), seat, begun)[:MOST_SUGGESTIONS]
        ]

    @tree.command(description=words.DOES["board"])
    async def board(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            match = await game_for(reply)
            await poster.show(match.number, CHANNEL, Showing(reply, anew=True))
            await poster.refresh(match.number)

    @tree.command(description=words.DOES["resign"])
    async def resign(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            match = await game_for(reply)
            seat = match.acting_seat(interaction.user.id)
            await reply.note(notes.confirm_resigning(screens.view_of(match), seat))
