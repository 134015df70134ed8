"""From Discord's people to `play`'s."""

import discord

from bot.app import NotAllowed, Person, Play, Venue

Someone = discord.Member | discord.User
"""Discord gives a `User` for one who is not in the server."""


def person(interaction: discord.Interaction, user: Someone | None = None) -> Person:
    """Someone in the interaction's server; by default, whoever sent it."""
    guild_name = interaction.guild.name if interaction.guild else ""
    return in_server(interaction.guild_id or 0, guild_name, user or interaction.user)


def in_server(guild_id: int, guild_name: str, user: Someone) -> Person:
    return Person(
        guild_id=guild_id,
        guild_name=guild_name,
        user_id=user.id,
        name=user.display_name,
        username=user.name,
        registered_at=int(user.created_at.timestamp()),
    )


def named(interaction: discord.Interaction, user: Someone | None) -> Person:
    """The member that a command's option names, or else whoever sent it."""
    if user and user.bot:
        raise NotAllowed("bots_have_no_crowns")
    if isinstance(user, discord.User):
        raise NotAllowed("not_in_server", name=user.display_name)
    return person(interaction, user)


async def named_or_left(play: Play, interaction: discord.Interaction, user: Someone) -> Person:
    """Also one who has left the server, if they are stored."""
    if not user.bot and await play.members.find(interaction.guild_id or 0, user.id):
        return person(interaction, user)
    return named(interaction, user)


def is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def may_see(interaction: discord.Interaction, venue: Venue) -> bool:
    """Who plays in a private channel is not told to those outside it."""
    if venue.channel_id == interaction.channel_id:
        return True
    if venue.private_thread or not interaction.guild:
        return False
    # A thread that was stored without its parent is found only until it is archived.
    place = interaction.guild.get_channel_or_thread(venue.parent_id or venue.channel_id)
    if not place or not isinstance(interaction.user, discord.Member):
        return False
    if isinstance(place, discord.Thread) and (place.is_private() or not place.parent):
        return False
    return place.permissions_for(interaction.user).view_channel
