"""`/admin`."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.app import CHANNEL, Edit, NotAllowed, Play, Unavailable
from bot.core import descriptions as words
from bot.core.background import log_fault
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import answering
from bot.core.screen import Screen, Verb
from bot.core.words import plain
from bot.features.admin import views as admin
from bot.features.admin.model import LONGEST_REASON, AdminRequest
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.views import screens
from bot.features.challenges.cog.commands import CLOCK_CHOICES, CLOCK_SECONDS
from bot.features.members import cog as people
from bot.features.members.cog import Someone
from bot.features.servers.model import HIGHEST_AGE, HIGHEST_AMOUNT
from bot.features.turns.cog.commands import MOST_SUGGESTIONS

Why = Range[str, 1, LONGEST_REASON]


class _Places(app_commands.Transformer[discord.Client]):
    """Channels that can hold a game, or whose threads can, as the interaction gives them."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.stage_voice, kinds.forum, kinds.media]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> int:
        return value.id


Place = app_commands.Transform[int, _Places]


def add_admin_commands(tree: app_commands.CommandTree, play: Play, poster: BoardUpdater) -> None:
    group = app_commands.Group(
        name="admin",
        description=words.DOES["admin"],
        default_permissions=discord.Permissions(manage_guild=True),
    )
    tree.add_command(group)
    _add_settings_command(group, play)

    @group.command(description=words.DOES["admin grant"])
    @app_commands.describe(**words.GRANT_OPTIONS)
    async def grant(
        interaction: discord.Interaction, member: Someone, amount: int, reason: Why | None = None
    ) -> None:
        async with answering(interaction) as reply:
            order = _order(interaction, reason)
            if amount < 0:
                to = await people.named_or_left(play, interaction, member)
            else:
                to = people.named(interaction, member)
            await reply.promise()
            balance = await play.admin.grant(order, to, amount)
            await reply.note(admin.granted(to.name, amount, balance))

    @group.command(description=words.DOES["admin hide"])
    @app_commands.describe(**words.HIDE_OPTIONS)
    async def hide(
        interaction: discord.Interaction,
        member: Someone,
        hidden: bool = True,
        reason: Why | None = None,
    ) -> None:
        async with answering(interaction) as reply:
            order = _order(interaction, reason)
            whom = await people.named_or_left(play, interaction, member)
            changed = await play.admin.hide(order, whom, hidden=hidden)
            await reply.note(admin.hid(whom.name, hidden=hidden, changed=changed))

    @group.command(description=words.DOES["admin void"])
    @app_commands.describe(**words.VOID_OPTIONS)
    async def void(interaction: discord.Interaction, game: int, reason: Why | None = None) -> None:
        async with answering(interaction) as reply:
            reply.game = game
            match = await play.admin.void(_order(interaction, reason), game)
            link = await poster.link(match, CHANNEL)
            await reply.note(admin.voided(screens.view_of(match), match.stored.reversal, link))
            await poster.refresh(match.number)
            try:
                await play.admin.finish_rerating()
            except Unavailable as error:  # the act stands, and the next start finishes this
                log_fault(error, game)

    @void.autocomplete("game")
    async def suggest(interaction: discord.Interaction, begun: str) -> list[Choice[int]]:
        if not people.is_admin(interaction):
            return []
        try:
            found = await play.admin.voidable(
                interaction.guild_id or 0, str(begun), MOST_SUGGESTIONS
            )
        except Unavailable:
            return []
        return [
            Choice(name=admin.game_choice(screens.view_of(match)), value=match.number)
            for match in found
            if people.may_see(interaction, match.stored.venue)
        ]

    @group.command(description=words.DOES["admin log"])
    async def log(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await reply.note(await _log(play, interaction, 0))


def _add_settings_command(group: app_commands.Group, play: Play) -> None:
    @group.command(description=words.DOES["admin settings"])
    @app_commands.describe(**words.SETTINGS_OPTIONS)
    @app_commands.choices(
        default_clock=CLOCK_CHOICES,
        threads=[Choice(name=name, value=str(value)) for value, name in admin.THREADS.items()],
    )
    async def settings(
        interaction: discord.Interaction,
        starting_balance: Range[int, 0, HIGHEST_AMOUNT] | None = None,
        daily_amount: Range[int, 0, HIGHEST_AMOUNT] | None = None,
        highest_stake: Range[int, 1, HIGHEST_AMOUNT] | None = None,
        wagers: bool | None = None,
        gifts: bool | None = None,
        least_account_age: Range[int, 0, HIGHEST_AGE] | None = None,
        default_clock: str | None = None,
        threads: str | None = None,
        add_channel: Place | None = None,
        remove_channel: Place | None = None,
        any_channel: bool = False,
        reason: Why | None = None,
    ) -> None:
        async with answering(interaction) as reply:
            values = {
                "starting_balance": starting_balance,
                "daily_amount": daily_amount,
                "highest_stake": highest_stake,
                "wagers": wagers,
                "gifts": gifts,
                "least_account_age": least_account_age,
                "default_clock": CLOCK_SECONDS[default_clock] if default_clock else None,
                "threads": threads,
                "channels": () if any_channel else None,
            }
            edit = Edit(
                {name: value for name, value in values.items() if value is not None},
                add_channel,
                remove_channel,
            )
            now, changed = await play.admin.change_settings(_order(interaction, reason), edit)
            await reply.note(admin.settings(now, changed, asked=edit != Edit()))


async def _turn_page(p: Pressed) -> None:
    await p.reply.replace(await _log(p.play, p.reply.interaction, number_in(p.press.argument)))


HANDLERS: dict[Verb, Handler] = {Verb.ADMIN_LOG: _turn_page}


async def _log(play: Play, interaction: discord.Interaction, page: int) -> Screen:
    _check_admin(interaction)
    return admin.log(await play.admin.log(interaction.guild_id or 0, page, admin.LOG_LENGTH))


def _order(interaction: discord.Interaction, reason: str | None) -> AdminRequest:
    _check_admin(interaction)
    return AdminRequest(people.person(interaction), interaction.id, plain(reason or ""))


def _check_admin(interaction: discord.Interaction) -> None:
    """Discord's own check is only a default, which a server can override for anyone."""
    if not people.is_admin(interaction):
        raise NotAllowed("not_an_admin")
