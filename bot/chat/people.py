"""From Discord's people to `play`'s."""

import discord

from bot.play import NotAllowed, Person

Someone = discord.Member | discord.User
"""Discord gives a `User` for one who is not in the server."""


def person(interaction: discord.Interaction, user: Someone | None = None) -> Person:
    """Someone in the interaction's server; by default, whoever sent it."""
    user = user or interaction.user
    return Person(
        guild_id=interaction.guild_id or 0,
        guild_name=interaction.guild.name if interaction.guild else "",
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


def is_admin(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def may_see(interaction: discord.Interaction, channel_id: int) -> bool:
    """Who plays in a private channel is not told to those outside it."""
    if channel_id == interaction.channel_id:
        return True
    place = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if not place or not isinstance(interaction.user, discord.Member):
        return False
    if isinstance(place, discord.Thread) and (place.is_private() or not place.parent):
        return False
    return place.permissions_for(interaction.user).view_channel
