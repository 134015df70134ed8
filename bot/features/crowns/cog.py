"""`/crowns`."""

import discord
from discord import app_commands

from bot.app import NotAllowed, Play
from bot.core import descriptions as words
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import answering
from bot.core.i18n import say
from bot.core.screen import Screen, Verb
from bot.features.crowns import views as crowns
from bot.features.members import cog as people
from bot.features.members.cog import Someone


def add_crowns_commands(tree: app_commands.CommandTree, play: Play) -> None:
    group = app_commands.Group(name="crowns", description=words.DOES["crowns"])
    tree.add_command(group)

    @group.command(description=words.DOES["crowns balance"])
    @app_commands.describe(member=words.MEMBER_OPTION)
    async def balance(interaction: discord.Interaction, member: Someone | None = None) -> None:
        async with answering(interaction) as reply:
            whose = people.named(interaction, member)
            own = whose.user_id == interaction.user.id
            if own:
                await play.crowns.drop_in(whose)
            found = await play.crowns.balance(whose)
            daily = own and await play.crowns.daily_is_due(whose)
            await reply.note(crowns.balance(None if own else whose.name, found, daily_due=daily))

    @group.command(description=words.DOES["crowns daily"])
    async def daily(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            claimed = await play.crowns.daily(people.person(interaction), interaction.id)
            await reply.note(crowns.daily(claimed))

    @group.command(description=words.DOES["crowns give"])
    @app_commands.describe(**words.GIVE_OPTIONS)
    async def give(interaction: discord.Interaction, member: Someone, amount: int) -> None:
        async with answering(interaction) as reply:
            by, to = people.person(interaction), people.named(interaction, member)
            await reply.promise()
            await play.crowns.give(by, to, amount, interaction.id)
            await reply.note(say(crowns.GIVEN))
            await reply.note(crowns.gift(by, to, amount), private=False)

    @group.command(description=words.DOES["crowns history"])
    @app_commands.describe(member=words.HISTORY_OPTION)
    async def history(interaction: discord.Interaction, member: Someone | None = None) -> None:
        async with answering(interaction) as reply:
            await reply.note(await _statement(play, interaction, member.id if member else None, 0))


async def _turn_page(p: Pressed) -> None:
    page, _, whose = p.press.argument.partition("/")
    user_id = number_in(whose) if whose else None
    await p.reply.replace(await _statement(p.play, p.reply.interaction, user_id, number_in(page)))


HANDLERS: dict[Verb, Handler] = {Verb.HISTORY: _turn_page}


async def _statement(
    play: Play, interaction: discord.Interaction, user_id: int | None, page: int
) -> Screen:
    asker = people.person(interaction)
    if user_id in (None, asker.user_id):
        user_id = None
        await play.crowns.drop_in(asker)
    elif not people.is_admin(interaction):
        raise NotAllowed("statement_is_private")
    found = await play.crowns.statement(
        asker.guild_id, user_id or asker.user_id, page, crowns.STATEMENT_LENGTH
    )
    owner = await play.members.find(asker.guild_id, user_id or asker.user_id)
    return crowns.statement(found, owner, user_id)
