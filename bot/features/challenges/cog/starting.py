"""Getting a challenge into its channel, or under way."""

from bot.app import CHANNEL, Match, NotAllowed, Play
from bot.core.discord.replies import Reply
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.challenges.cog import threads
from bot.features.challenges.service.lobbies import OpenThread
from bot.features.turns import views as notes


async def post_challenge(play: Play, poster: BoardUpdater, reply: Reply, match: Match) -> None:
    """One that waits for nobody starts at once, and is posted only for a thread to hang from."""
    number, at_once, threaded = match.number, match.is_full, match.stored.venue.threaded
    reply.game = number
    if at_once and not threaded:
        try:
            await fill(play, reply, number)
        except NotAllowed:
            await play.lobbies.discard(number, reply.interaction.user.id)
            raise
    await poster.show(number, CHANNEL, Showing(reply, first=True))
    if at_once and threaded:
        await fill(play, reply, number)
    if at_once:
        await poster.refresh(number)
    if reply.interaction.channel_id != match.stored.channel_id:
        link = await poster.link(await play.matches.get(number), CHANNEL)
        await reply.note(notes.posted_at(link))


async def fill(play: Play, reply: Reply, number: int) -> None:
    user_id = reply.interaction.user.id
    await play.lobbies.fill(number, user_id, bot_id(reply), thread_opener(play, reply))


def thread_opener(play: Play, reply: Reply) -> OpenThread:
    async def open_thread(match: Match) -> int | None:
        challenge = (await play.posts.of(match.number))[CHANNEL]
        return await threads.open_thread(reply.interaction.client, match, challenge.message_id)

    return open_thread


def bot_id(reply: Reply) -> int:
    assert reply.interaction.client.user
    return reply.interaction.client.user.id
