"""The slash commands that start a game."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat import tables
from bot.chat.posting import Poster
from bot.chat.replies import answering
from bot.chat.showing import Showing
from bot.games import new_game
from bot.games.blockade.pitch import SIZES
from bot.games.blockade.rules import DEFAULT_CAP
from bot.games.position import HIGHEST_CAP, Wager
from bot.games.sales.shop import SIDES
from bot.play import CHANNEL, NotAllowed, Play
from bot.present import commands as words

Opponent = discord.Member | discord.User | None


def add_hosting_commands(tree: app_commands.CommandTree, play: Play, poster: Poster) -> None:
    async def challenge(
        interaction: discord.Interaction,
        game: str,
        options: Mapping[str, object],
        wager: Wager,
        opponent: Opponent,
    ) -> None:
        async with answering(interaction) as reply:
            _check_permissions(interaction)
            if opponent and opponent.bot:
                raise NotAllowed("challenged_bot")
            if isinstance(opponent, discord.User):
                raise NotAllowed("challenged_stranger", name=opponent.display_name)
            match = await play.challenges.issue(
                interaction.channel_id or 0,
                new_game(game, options),
                wager,
                tables.person(interaction),
                tables.person(interaction, opponent) if opponent else None,
            )
            ping = opponent.id if opponent else None
            await poster.show(match.number, CHANNEL, Showing(reply, anew=True, ping=ping))

    @tree.command(description=words.DOES["blockade"])
    @app_commands.describe(**words.BLOCKADE_OPTIONS)
    @app_commands.choices(size=[Choice(name=f"{a}x{b}", value=f"{a}x{b}") for a, b in SIZES])
    async def blockade(
        interaction: discord.Interaction,
        opponent: Opponent = None,
        stake: Range[int, 0] = 0,
        cap: Range[int, 1, HIGHEST_CAP] = DEFAULT_CAP,
        size: str = "14x9",
        bandages: bool = False,
    ) -> None:
        long, short = map(int, size.split("x"))
        options = {"long": long, "short": short, "bandages": bandages}
        await challenge(interaction, "blockade", options, Wager(stake, cap), opponent)

    @tree.command(description=words.DOES["sales"])
    @app_commands.describe(**words.SALES_OPTIONS)
    @app_commands.choices(moves=[Choice(name=n, value=v) for v, n in words.MOVES.items()])
    async def sales(
        interaction: discord.Interaction,
        opponent: Opponent = None,
        moves: str = "dice",
        stake: Range[int, 0] = 0,
        side: Range[int, SIDES[0], SIDES[-1]] = SIDES[0],
        trail: bool = False,
        return_home: bool = False,
    ) -> None:
        options = {"side": side, "moves": moves, "trail": trail, "return_home": return_home}
        await challenge(interaction, "sales", options, Wager(stake), opponent)


def _check_permissions(interaction: discord.Interaction) -> None:
    """An answer to an interaction needs none of these, but every later edit of a board does."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    missing = [
        words.PERMISSIONS[needed]
        for needed in ("view_channel", sending, "attach_files")
        if not getattr(interaction.app_permissions, needed)
    ]
    if missing:
        raise NotAllowed("missing_permissions", permissions=missing)
