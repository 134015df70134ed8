"""`chalkyard`, with Discord's address replaced by the stand-in's port, the first argument.

With HASTE=10 its event loop's timers run ten times as fast, so that waits between tries are short.
With PATIENCE_SECONDS=0 it defers every answer.
"""

import asyncio
import os
import selectors
import sys

import discord
import yarl

HASTE = float(os.environ.get("HASTE", "1"))


def point_discord_at(port: int) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


class _HastySelector(selectors.DefaultSelector):
    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        return super().select(timeout and timeout / HASTE)


class _HastyLoop(asyncio.SelectorEventLoop):
    def time(self) -> float:
        return super().time() * HASTE


class _Haste(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        return _HastyLoop(_HastySelector())


if __name__ == "__main__":
    from bot.cli import main
    from bot.core.discord import replies

    replies.PATIENCE_SECONDS = float(os.environ.get("PATIENCE_SECONDS", replies.PATIENCE_SECONDS))
    if HASTE != 1:
        # These bound work and not waiting, and the machine is no faster.
        replies.PATIENCE_SECONDS *= HASTE
        replies.RESPONSE_SECONDS *= int(HASTE)
        asyncio.set_event_loop_policy(_Haste())
    point_discord_at(int(sys.argv.pop(1)))
    main()
