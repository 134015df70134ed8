"""Staying connected to Discord until told to stop."""

import asyncio
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.chat.client import Chalkyard
from bot.chat.messages import failure
from bot.play import Play

AUTHENTICATION_FAILED = 4004
_REJECTED = (
    "Discord rejected the token: in the Developer Portal, under Bot, choose Reset Token and put "
    "the new one in DISCORD_TOKEN."
)


class CannotServe(Exception):
    """The message is a sentence for the operator."""


async def serve(play: Play, token: str) -> None:
    try:
        async with Chalkyard(play) as bot:
            connected = asyncio.create_task(bot.start(token))
            for signal_number in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels us anyway
                    asyncio.get_running_loop().add_signal_handler(signal_number, connected.cancel)
            with suppress(asyncio.CancelledError):
                await connected
    except discord.LoginFailure:
        raise CannotServe(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise CannotServe(_REJECTED) from None
        raise CannotServe(
            f"Discord closed the connection with code {closed.code}: start the bot again."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise CannotServe(
            f"Discord would not let the bot start ({failure(error)}): try again in a while."
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise CannotServe(
            f"Discord cannot be reached ({failure(error)}): check this machine's connection."
        ) from None
