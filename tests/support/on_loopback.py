"""`chalkyard`, with Discord's address replaced by the stand-in's port, the first argument."""

import sys

import discord
import yarl


def point_discord_at(port: int) -> None:
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


if __name__ == "__main__":
    from bot.cli import main

    point_discord_at(int(sys.argv.pop(1)))
    main()
