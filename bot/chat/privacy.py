"""`/privacy`."""

import asyncio

import discord
from discord import app_commands

from bot.chat import people
from bot.chat.pressed import Handler, Pressed
from bot.chat.replies import answering
from bot.play import NotAllowed, Play
from bot.present import commands as words
from bot.present import privacy
from bot.present.screen import Verb


def add_privacy_commands(tree: app_commands.CommandTree, play: Play) -> None:
    group = app_commands.Group(name="privacy", description=words.DOES["privacy"])
    tree.add_command(group)

    @group.command(description=words.DOES["privacy export"])
    async def export(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            data = await play.privacy.export(people.person(interaction))
            await reply.note(await asyncio.to_thread(privacy.export, data))

    @group.command(description=words.DOES["privacy delete"])
    async def delete(interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            person = people.person(interaction)
            if not (ties := await play.privacy.ties(person)):
                raise NotAllowed("nothing_stored")
            if ties.leaving:
                await reply.note(privacy.waiting_to_delete(ties.games))
            else:
                wealth = (await play.crowns.balance(person)).total
                await reply.note(privacy.confirm_deleting(wealth, ties.games))


async def _delete(p: Pressed) -> None:
    person = people.person(p.reply.interaction)
    left = await p.play.privacy.leave(person)
    await p.play.privacy.erase_the_free()
    ties = await p.play.privacy.ties(person)
    await p.reply.replace(privacy.waiting_to_delete(ties.games) if ties else privacy.DELETED)
    for number in left:
        await p.poster.refresh(number)


async def _keep(p: Pressed) -> None:
    cancelled = await p.play.privacy.stay(people.person(p.reply.interaction))
    too_late = p.press.argument == privacy.WAITING and not cancelled
    await p.reply.replace(privacy.NONE_WAITING if too_late else privacy.KEPT)


HANDLERS: dict[Verb, Handler] = {Verb.DELETE_DATA: _delete, Verb.KEEP_DATA: _keep}
