"""`/help` and `/rules`, and the buttons that open the rules and turn their pages."""

import discord
from discord import app_commands

from bot.core import descriptions as words
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.replies import answering
from bot.core.screen import Verb
from bot.features.boards.views.board import PRESENTERS
from bot.features.help.views.help import commands_screen, help_screen
from bot.features.help.views.rules import rules_screen


def add_learning_commands(tree: app_commands.CommandTree) -> None:
    @tree.command(name="help", description=words.DOES["help"])
    async def show_help(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await reply.note(help_screen())

    @tree.command(description=words.DOES["rules"])
    @app_commands.describe(game=words.GAME_OPTION)
    @app_commands.choices(
        game=[app_commands.Choice(name=each.title, value=game) for game, each in PRESENTERS.items()]
    )
    async def rules(interaction: discord.Interaction, game: str = "") -> None:
        async with answering(interaction) as reply:
            await reply.note(rules_screen(game))


async def _open_rules(p: Pressed) -> None:
    await p.reply.note(rules_screen(p.press.argument))


async def _turn_page(p: Pressed) -> None:
    await p.reply.replace(rules_screen(p.press.argument))


async def _list_commands(p: Pressed) -> None:
    settings = await p.play.servers.settings(p.reply.interaction.guild_id or 0)
    await p.reply.note(commands_screen(dailies=bool(settings.daily_amount), gifts=settings.gifts))


HANDLERS: dict[Verb, Handler] = {
    Verb.OPEN_RULES: _open_rules,
    Verb.RULES: _turn_page,
    Verb.COMMANDS: _list_commands,
}
