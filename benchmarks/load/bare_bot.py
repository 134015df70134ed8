"""The yardstick: discord.py alone, answering every tap with a PNG that it already has."""

import io
import sys
from pathlib import Path

import discord

from tests.support.on_loopback import point_discord_at


class BareBot(discord.AutoShardedClient):
    def __init__(self, png: bytes) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._png = png

    async def on_ready(self) -> None:
        print("ready", flush=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        board = discord.File(io.BytesIO(self._png), "board.png")
        await interaction.response.edit_message(attachments=[board])


if __name__ == "__main__":
    point_discord_at(int(sys.argv[1]))
    BareBot(Path(sys.argv[2]).read_bytes()).run("bare.bot.token", log_handler=None)
