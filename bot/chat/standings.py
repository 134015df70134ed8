"""`/leaderboard` and `/profile`."""

import discord
from discord import app_commands

from bot.chat import people
from bot.chat.custom_ids import number_in
from bot.chat.people import Someone
from bot.chat.pressed import Handler, Pressed
from bot.chat.replies import answering
from bot.club.calendar import week_of
from bot.club.standings import ALL_TIME, Board, Bookmark
from bot.play import NotAllowed, Person, Play
from bot.present import commands as words
from bot.present import standings
from bot.present.profile import profile
from bot.present.screen import Screen, Verb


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
            await reply.note(await _page(play, asker, name, period, ""), private=False)

    @tree.command(name="profile", description=words.DOES["profile"])
    @app_commands.describe(member=words.PROFILE_OPTION)
    async def show_profile(interaction: discord.Interaction, member: Someone | None = None) -> None:
        async with answering(interaction) as reply:
            asker, whose = people.person(interaction), people.named(interaction, member)
            await play.crowns.drop_in(asker)
            found = await play.standings.profile(whose, asker, play.clock())
            await reply.note(profile(found, whose, asker), private=False)


async def _turn_page(p: Pressed) -> None:
    match p.press.argument.split("/"):
        case [name, period, asked_by, where] if name in standings.BOARDS:
            screen = await _page(p.play, people.person(p.reply.interaction), name, period, where)
        case _:
            raise NotAllowed("unknown_button")
    # Anyone else gets a copy with their own place, and leaves the asker's page alone.
    await (p.reply.replace if number_in(asked_by) == p.user_id else p.reply.note)(screen)


HANDLERS: dict[Verb, Handler] = {Verb.LEADERBOARD: _turn_page}


async def _page(play: Play, asker: Person, name: str, period: str, where: str) -> Screen:
    await play.crowns.drop_in(asker)
    now, length, start = play.clock(), standings.PAGE_LENGTH, None
    board = Board(name, week_of(now) if period == standings.WEEK else ALL_TIME)
    if where == standings.OWN_PAGE:
        start = await play.standings.near(asker, board, length // 2)
    elif where:
        score, _, member_id = where.partition("_")
        start = Bookmark(number_in(score, signed=True), number_in(member_id))
    shown = await play.standings.leaderboard(asker, board, start, length, now)
    return standings.leaderboard(shown, asker)
