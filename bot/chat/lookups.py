"""The slash commands that look things up."""

import discord
from discord import app_commands

from bot.chat import tables
from bot.chat.replies import answering
from bot.play import NotAllowed, Person, Play
from bot.present import commands as words
from bot.present import standings

TOP_OF_ONE_BOARD = 10
TOP_OF_EACH_BOARD = 5


def add_lookup_commands(tree: app_commands.CommandTree, play: Play) -> None:
    async def one_board(asker: Person, board: str, top: int) -> str:
        if board == standings.CROWNS:
            ranked = await play.standings.by_crowns(asker, top)
        else:
            ranked = await play.standings.by_wins(asker, board, top)
        lines = [
            standings.Line(
                each.place,
                each.member.name,
                each.score,
                each.shared,
                each.losses,
                own=each.member.user_id == asker.user_id,
            )
            for each in ranked
        ]
        return standings.leaderboard(board, lines)

    @tree.command(description=words.DOES["leaderboard"])
    @app_commands.describe(board=words.BOARD_OPTION)
    @app_commands.choices(
        board=[app_commands.Choice(name=n, value=v) for v, n in standings.BOARDS.items()]
    )
    async def leaderboard(interaction: discord.Interaction, board: str | None = None) -> None:
        async with answering(interaction) as reply:
            asker = tables.person(interaction)
            await play.crowns.enrol(asker)
            top = TOP_OF_ONE_BOARD if board else TOP_OF_EACH_BOARD
            boards = [board] if board else list(standings.BOARDS)
            text = "\n\n".join([await one_board(asker, each, top) for each in boards])
            await reply.note(text, private=False)

    crowns = app_commands.Group(name="crowns", description=words.DOES["crowns"])
    tree.add_command(crowns)

    @crowns.command(description=words.DOES["crowns balance"])
    @app_commands.describe(member=words.MEMBER_OPTION)
    async def balance(
        interaction: discord.Interaction, member: discord.Member | discord.User | None = None
    ) -> None:
        async with answering(interaction) as reply:
            if member and member.bot:
                raise NotAllowed("bots_have_no_crowns")
            if isinstance(member, discord.User):
                raise NotAllowed("not_in_server", name=member.display_name)
            whose = tables.person(interaction, member)
            own = whose.user_id == interaction.user.id
            if own:
                await play.crowns.enrol(whose)
            found = await play.crowns.balance(whose)
            name = None if own else whose.name
            await reply.note(standings.balance(name, found.spendable, found.held))
