"""Whether a game may start in a channel."""

from dataclasses import dataclass, replace

import discord

from bot.core.db.database import Database
from bot.core.discord.messages import FAILURES, log_failure
from bot.core.discord.permissions import FOR_NEW_THREADS, check_permissions
from bot.core.discord.replies import Reply
from bot.core.refusals import NotAllowed
from bot.features.challenges.settings import THREADS, check_channel, wants_thread
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Venue
from bot.features.members.cog import person_in, person_of
from bot.features.members.model import Person
from bot.features.servers.model import ServerSettings
from bot.features.servers.store import settings_of


@dataclass(frozen=True)
class Place:
    """A channel in which a game may start, and who asks for one."""

    asker: Person
    settings: ServerSettings
    channel: Venue
    """`threaded` if the bot could make a thread there."""

    def venue(self, clock: int, last: Match | None = None) -> Venue:
        """A game that follows the `last` is beside that one's challenge, not inside its thread."""
        venue = self.channel
        if last and last.stored.thread_id:
            venue = replace(last.stored.venue, threaded=True)
        return replace(
            venue,
            threaded=venue.threaded and wants_thread(self.settings, clock),
            thread_if_busy=venue.threaded and self.settings[THREADS] == "busy",
        )


async def here(db: Database, reply: Reply) -> Place:
    interaction = reply.interaction
    channel, allowed = interaction.channel, interaction.app_permissions
    venue = Venue(interaction.channel_id or 0, _may_make_threads(channel, allowed))
    if isinstance(channel, discord.Thread):
        venue = replace(venue, parent_id=channel.parent_id, private_thread=channel.is_private())
    place = await _checked(db, person_of(reply), venue, allowed)
    if isinstance(channel, discord.Thread) and channel.is_private() and not allowed.manage_threads:
        await _check_membership(channel, interaction.client)
    return place


async def of_game(db: Database, reply: Reply, match: Match) -> Place:
    """For a tap in a DM, which tells nothing of the server or of who is still in it.

    Nor of who is in a private thread, so the next game there must be asked for there.
    """
    venue = match.stored.venue
    guild = reply.interaction.client.get_guild(match.stored.guild_id)
    channel = guild and guild.get_channel_or_thread(venue.parent_id or venue.channel_id)
    member = guild and await _member(guild, reply.user_id)
    if not (guild and channel and member and _may_ask_from_afar(member, channel, venue)):
        raise NotAllowed("not_from_a_dm", channel_id=match.stored.channel_id)
    allowed = channel.permissions_for(guild.me)
    venue = replace(venue, threaded=not venue.parent_id and _may_make_threads(channel, allowed))
    return await _checked(db, person_in(guild.id, guild.name, member), venue, allowed)


async def _checked(
    db: Database, asker: Person, venue: Venue, allowed: discord.Permissions
) -> Place:
    settings = await db.read(settings_of, asker.guild_id)
    check_channel(settings, [venue.channel_id, venue.parent_id or 0])
    check_permissions(allowed, in_thread=bool(venue.parent_id))
    return Place(asker, settings, venue)


def _may_ask_from_afar(
    member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread, venue: Venue
) -> bool:
    # A thread is found only for a game that was stored without its parent and kind.
    if venue.private_thread or isinstance(channel, discord.Thread) or member.is_timed_out():
        return False
    return channel.permissions_for(member).view_channel


def _may_make_threads(channel: object, allowed: discord.Permissions) -> bool:
    return isinstance(channel, discord.TextChannel) and allowed >= FOR_NEW_THREADS


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except FAILURES as error:
        log_failure(f"server {guild.id}: looking up a member", error)
        return None


async def _check_membership(thread: discord.Thread, client: discord.Client) -> None:
    """Commands work in a private thread that the bot is not in, but its own posts do not."""
    assert client.user
    try:
        await thread.fetch_member(client.user.id)
    except (discord.Forbidden, discord.NotFound):
        raise NotAllowed("not_in_this_thread", bot_id=client.user.id) from None
    except FAILURES as error:
        log_failure("looking for the bot in a thread", error)
        raise NotAllowed("unanswerable") from None
