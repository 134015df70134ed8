"""`/leaderboard` and `/profile`."""

import discord
from discord import app_commands

from bot.app import NotAllowed, Person, Play
from bot.core import descriptions as words
from bot.core.calendar import week_of
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import answering
from bot.core.screen import Verb
from bot.features.members import cog as people
from bot.features.members.cog import Someone
from bot.features.standings.model.leaderboards import (
    ALL_TIME,
    Bookmark,
    Leaderboard,
    LeaderboardPage,
)
from bot.features.standings.views import leaderboard as standings
from bot.features.standings.views.profile import profile


def add_standings_commands(tree: app_commands.CommandTree, play: Play) -> None:
    @tree.command(description=words.DOES["leaderboard"])
    @app_commands.describe(**words.LEADERBOARD_OPTIONS)
    @app_commands.choices(
        board=[app_commands.Choice(name=n, value=v) for v, n in standings.BOARDS.items()],
        period=[app_commands.Choice(name=n, value=v) for v, n in standings.PERIODS.items()],
    )
    async def leaderboard(
        interaction: discord.Interaction, board: str | None = None, period: str = standings.ALL
    ) -> None:
        async with answering(interaction) as reply:
            asker = people.person(interaction)
            name = board or await play.standings.likeliest_board(asker)
            shown = await _page(play, asker, name, period, "")
            await reply.note(standings.leaderboard(shown, asker), private=False)

    @tree.command(name="profile", description=words.DOES["profile"])
    @app_commands.describe(member=words.PROFILE_OPTION)
    async def show_profile(interaction: discord.Interaction, member: Someone | None = None) -> None:
        async with answering(interaction) as reply:
            asker, whose = people.person(interaction), people.named(interaction, member)
            await play.crowns.drop_in(asker)
            found = await play.standings.profile(whose, asker, play.clock())
            await reply.note(profile(found, whose, asker), private=False)


async def _turn_page(p: Pressed) -> None:
    asker = people.person(p.reply.interaction)
    match p.press.argument.split("/"):
        case [name, period, asked_by, where] if name in standings.BOARDS:
            shown = await _page(p.play, asker, name, period, where)
        case _:
            raise NotAllowed("unknown_button")
    if where == standings.OWN_PAGE and not shown.own:
        await p.reply.note(standings.no_place(shown))
    elif number_in(asked_by) == p.user_id:
        await p.reply.replace(standings.leaderboard(shown, asker))
    else:  # they get a copy with their own place, and leave the asker's page alone
        await p.reply.note(standings.leaderboard(shown, asker))


HANDLERS: dict[Verb, Handler] = {Verb.LEADERBOARD: _turn_page}


async def _page(play: Play, asker: Person, name: str, period: str, where: str) -> LeaderboardPage:
    await play.crowns.drop_in(asker)
    length, start = standings.PAGE_LENGTH, None
    board = Leaderboard(name, week_of(play.clock()) if period == standings.WEEK else ALL_TIME)
    if where == standings.OWN_PAGE:
        start = await play.standings.near(asker, board, length // 2)
    elif where:
        sort_key, _, member_id = where.partition("_")
        start = Bookmark(number_in(sort_key, signed=True), number_in(member_id))
    return await play.standings.leaderboard(asker, board, start, length)
