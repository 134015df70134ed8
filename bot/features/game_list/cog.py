"""`/games`: what is running in a server."""

import discord
from discord import app_commands

from bot.app import CHANNEL, Play
from bot.core import descriptions as words
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.replies import answering
from bot.core.paging import nearest_page
from bot.core.screen import Screen, Verb
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.views import screens
from bot.features.game_list.views import PAGE_LENGTH, directory, entry
from bot.features.members import cog as people


def add_games_command(tree: app_commands.CommandTree, play: Play, poster: BoardUpdater) -> None:
    @tree.command(description=words.DOES["games"])
    async def games(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await reply.note(await _page(play, poster, interaction, 0))


async def _turn_page(p: Pressed) -> None:
    page = int(p.press.argument) if p.press.argument.isdecimal() else 0
    await p.reply.replace(await _page(p.play, p.poster, p.reply.interaction, page))


HANDLERS: dict[Verb, Handler] = {Verb.GAMES: _turn_page}


async def _page(
    play: Play, poster: BoardUpdater, interaction: discord.Interaction, page: int
) -> Screen:
    asker = interaction.user.id
    live = await play.matches.live(interaction.guild_id or 0, asker)
    own = [await play.matches.get(each.number) for each in live if each.own]
    numbers = [match.number for match in sorted(own, key=lambda match: not match.awaits(asker))]
    numbers += [e.number for e in live if not e.own and people.may_see(interaction, e.venue)]
    page, pages = nearest_page(page, len(numbers), PAGE_LENGTH)
    entries = []
    for number in numbers[page * PAGE_LENGTH :][:PAGE_LENGTH]:
        match = await play.matches.get(number)
        if match.stored.countdown:  # unless it has ended this moment
            lobby = None if match.started else screens.lobby(match)
            link = await poster.link(match, CHANNEL)
            entries.append(
                entry(screens.view_of(match), lobby, link, awaits_asker=match.awaits(asker))
            )
    return directory(entries, page, pages)
