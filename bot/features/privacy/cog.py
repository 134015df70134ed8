"""`/privacy`."""

import asyncio

import discord
from discord import app_commands

from bot.app import NotAllowed, Person, Play
from bot.core import descriptions as words
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.replies import answering
from bot.core.i18n import say
from bot.core.refusals import refusal
from bot.core.screen import Screen, Verb
from bot.features.members import cog as people
from bot.features.privacy.views import answers as privacy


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
            await reply.note(await _question(play, people.person(interaction)))


async def _question(play: Play, person: Person, note: str = "") -> Screen:
    if not (ties := await play.privacy.ties(person)):
        raise NotAllowed("nothing_stored")
    if ties.leaving:
        return privacy.waiting_to_delete(ties)
    return privacy.confirm_deleting(ties, note)


async def _delete(p: Pressed) -> None:
    person = people.person(p.reply.interaction)
    try:
        left = await p.play.privacy.leave(person, p.press.argument)
    except NotAllowed as refused:
        why, changed = refusal(refused), refused.reason == "data_changed"
        await p.reply.replace(await _question(p.play, person, why) if changed else why)
        return
    await p.play.privacy.erase_the_free(person)
    ties = await p.play.privacy.ties(person)
    await p.reply.replace(privacy.waiting_to_delete(ties) if ties else say(privacy.DELETED))
    for number in left:
        await p.poster.refresh(number)


async def _keep(p: Pressed) -> None:
    """Its argument is the id that the member had then. One who comes back gets another."""
    person, asked_of = people.person(p.reply.interaction), p.press.argument
    ties = await p.play.privacy.ties(person)
    same = ties and (asked_of == str(ties.member_id) or not asked_of.isdecimal())
    kept = same and await p.play.privacy.stay(person)
    await p.reply.replace(say(privacy.KEPT if kept else privacy.TOO_LATE))


HANDLERS: dict[Verb, Handler] = {Verb.DELETE_DATA: _delete, Verb.KEEP_DATA: _keep}
