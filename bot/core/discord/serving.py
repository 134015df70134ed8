"""Staying connected to Discord until told to stop."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import discord

from bot.core.discord.client import Client
from bot.core.discord.drawing import renderer
from bot.core.discord.internals import limit_waiting
from bot.core.discord.messages import CUT_OFF, failure
from bot.core.discord.permissions import invite_link

AUTHENTICATION_FAILED = 4004
_NO_TRUSTED_ROOT = (2, 18, 19, 20, 21)
"""OpenSSL's codes for it."""
_REJECTED = (
    "Discord rejected the token: in the Developer Portal, under Bot, choose Reset Token and put "
    "the new one in DISCORD_TOKEN."
)


class CannotServe(Exception):
    """The message is a sentence for the operator."""


@dataclass(frozen=True)
class Arrival:
    """Who the bot turned out to be."""

    name: str
    servers: dict[int, str]
    invite_link: str


async def serve(
    bot: Client, token: str, stop: asyncio.Event, greet: Callable[[Arrival], None]
) -> None:
    limit_waiting()
    try:
        async with renderer.using_a_worker(), bot:
            await _connected(bot, token, stop, greet)
    except discord.LoginFailure:
        raise CannotServe(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise CannotServe(_REJECTED) from None
        raise CannotServe(
            f"Discord closed the connection with code {closed.code}: start the bot again."
        ) from None
    except (discord.HTTPException, discord.RateLimited, discord.GatewayNotFound) as error:
        raise CannotServe(
            f"Discord would not let the bot start ({failure(error)}): try again in a while."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise CannotServe(_distrusted(error.certificate_error)) from None
    except CUT_OFF as error:
        raise CannotServe(
            f"Discord cannot be reached ({failure(error)}): check this machine's connection."
        ) from None


def _distrusted(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError) and error.verify_code in _NO_TRUSTED_ROOT:
        return (
            "Python lacks the root certificates to check Discord's: on macOS, run \"Install "
            "Certificates.command\" in Python's folder under Applications; elsewhere, install the "
            "system's ca-certificates, or name a file of them in the environment's SSL_CERT_FILE."
        )
    return (
        "Discord's certificate is out of date or is another site's: check this machine's clock, "
        "and any proxy or sign-in page on its network."
    )


async def _connected(
    bot: Client, token: str, stop: asyncio.Event, greet: Callable[[Arrival], None]
) -> None:
    connection = asyncio.create_task(bot.start(token))

    async def greet_when_ready() -> None:
        await bot.wait_until_ready()
        servers = {guild.id: guild.name or "(unavailable)" for guild in bot.guilds}
        with suppress(OSError):  # nobody is reading
            greet(Arrival(str(bot.user), servers, invite_link(bot.application_id or 0)))

    async def stop_when_told() -> None:
        await stop.wait()
        # Still connected, so that whoever taps meanwhile is told why nothing happens.
        await bot.finish()
        # discord.py swallows a cancellation that comes while it reconnects.
        while connection.cancel():
            await asyncio.wait([connection], timeout=0.1)

    beside = [asyncio.create_task(greet_when_ready()), asyncio.create_task(stop_when_told())]
    try:
        with suppress(asyncio.CancelledError):
            await connection
    finally:
        for task in beside:
            task.cancel()
