"""From Discord's people to ours."""

from dataclasses import replace

import discord

from bot.core.discord.replies import Reply
from bot.core.refusals import NotAllowed
from bot.features.members.model import Person

Someone = discord.Member | discord.User
"""Discord gives a `User` for one who is not in the server."""


def person_of(reply: Reply, user: Someone | None = None) -> Person:
    """Someone in the interaction's server; by default, whoever sent it."""
    asked, guild = reply.interaction, reply.interaction.guild
    person = person_in(reply.guild_id, guild.name if guild else "", user or asked.user)
    return replace(
        person,
        locale=asked.locale.value if person.user_id == reply.user_id else None,
        server_locale=asked.guild_locale.value if asked.guild_locale else None,
    )


def person_in(guild_id: int, guild_name: str, user: Someone) -> Person:
    registered_at = int(user.created_at.timestamp())
    return Person(guild_id, guild_name, user.id, user.display_name, user.name, registered_at)


def member_named(reply: Reply, user: Someone | None) -> Person:
    """The member that a command's option names, or else whoever sent it."""
    if user and user.bot:
        raise NotAllowed("bots_have_no_crowns")
    if isinstance(user, discord.User):
        raise NotAllowed("not_in_server", name=user.display_name)
    return person_of(reply, user)
