"""The simulated server: one channel and its threads, four members, and their DMs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import discord
import simcord
from simcord.backend.errors import SetupError

from bot.playground.live import LiveEnv
from bot.playground.rooms import Room, SharedState
from bot.playground.site import Site

NAMES = ("Ann", "Bob", "Cat", "Dan")
LOOK_EVERY_SECONDS = 0.2
WELCOME = """\
**This is the real bot, in a simulated server.** Nothing here reaches Discord, or is kept.
- Tap a **Play** button below. Or type `/` for the list of commands.
- To play every seat, send `/blockade` or `/sales`, change **Viewing as** at the top, and join.
- The code beside it, **en-US**, is that member's Discord language. Change it, and send `/help`.
- With `/sales moves:morra`, each player throws in their **DMs**, also at the top.
- A game with a `clock` of a day or more gets a thread. **Threads** at the top then lists it.
- For a tournament, send `/tournament create` as Ann. **Join** as all four, and she can start it.
- After a game between members, look at `/leaderboard` and `/replay`. Ann can use `/admin`."""


class PortTaken(Exception):
    pass


@asynccontextmanager
async def playground(bot: discord.AutoShardedClient, port: int) -> AsyncIterator[str]:
    """Gives its address, on loopback. Port 0 is any that is free."""
    env = LiveEnv(bot, "Chalkyard")
    guild = env.create_guild("The Yard")
    await env.start()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(env.close_bot)
        await bot.wait_until_ready()
        channel, members = await _populate(env, guild)
        shared, site = SharedState(env, channel), Site(port)
        site.add(Room(shared, channel, members), "yard", "#yard")
        for name, member in zip(NAMES, members, strict=True):
            dms = Room(shared, member.user.dm_channel, [member.user])
            site.add(dms, member.user.name, f"{name}'s DMs")
        # Their own stack, so that the watcher below has stopped before any room is closed.
        open_rooms = await stack.enter_async_context(AsyncExitStack())
        try:
            for room in shared.rooms.values():
                await open_rooms.enter_async_context(room)
        except SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise PortTaken from error
            raise
        watcher = asyncio.create_task(_open_new_threads(shared, site, members, open_rooms))
        stack.callback(watcher.cancel)
        yield shared.rooms[channel.id].url


async def _populate(
    env: LiveEnv, guild: simcord.GuildHandle
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    channel = guild.create_text_channel("yard")
    admin = guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    members = [
        guild.add_member(
            env.create_user(name.lower(), global_name=name),
            roles=[admin] if name == NAMES[0] else [],
        )
        for name in NAMES
    ]
    await guild.create_webhook(channel, "Playground").send(WELCOME)
    for member in members:  # its answer is private
        await member.slash(channel, "help")
    return channel, members


async def _open_new_threads(
    shared: SharedState, site: Site, members: list[simcord.MemberActor], open_rooms: AsyncExitStack
) -> None:
    """A deleted thread keeps its room, since closing any room closes the site."""
    while True:
        await asyncio.sleep(LOOK_EVERY_SECONDS)
        for thread in shared.channel.threads:
            if thread.id not in shared.rooms:
                room = Room(shared, thread, members)
                site.add(room, str(thread.id))
                await open_rooms.enter_async_context(room)
