"""`/help` and `/rules`, and the buttons that open the rules and turn their pages."""

from collections.abc import Iterator

import discord

from bot.core.discord.cogs import Cog, Command, button, command, command_with
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.core.words import TITLES
from bot.features.boards.model import Verb
from bot.features.crowns.settings import DAILY_AMOUNT, GIFTS
from bot.features.help.views import (
    MORE_COMMANDS,
    TURN_PAGE,
    commands_screen,
    help_screen,
    rules_screen,
)
from bot.features.servers.store import settings_of


class HelpCog(Cog):
    @command("help", phrase("Start a game with one tap."))
    async def show_help(self, reply: Reply) -> None:
        await reply.note(help_screen())

    def built_commands(self) -> Iterator[Command]:
        which = phrase("Which game. Default: a page about both.")
        yield command_with(
            "rules",
            phrase("How to play, in a few short pages with pictures."),
            lambda reply, game: reply.note(rules_screen(game)),
            Option("game", str, which, "", choices=TITLES),
        )

    @button(Verb.OPEN_RULES)
    async def _open_rules(self, tap: Tap) -> None:
        await tap.reply.note(rules_screen(tap.press.argument))

    @button(TURN_PAGE)
    async def _turn_page(self, tap: Tap) -> None:
        await tap.reply.replace(rules_screen(tap.press.argument))

    @button(MORE_COMMANDS)
    async def _list_commands(self, tap: Tap) -> None:
        settings = await self.db.read(settings_of, tap.reply.guild_id)
        commands = self.client.tree.get_commands(type=discord.AppCommandType.chat_input)
        public = {each.name: each.description for each in commands if not each.default_permissions}
        dailies, gifts = bool(settings[DAILY_AMOUNT]), settings[GIFTS]
        await tap.reply.note(commands_screen(public, dailies=dailies, gifts=gifts))
