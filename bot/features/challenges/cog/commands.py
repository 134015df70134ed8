"""The slash commands and buttons that make a challenge."""

from collections.abc import Mapping
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.app import NotAllowed, Play, Terms
from bot.core import descriptions as words
from bot.core.discord.cogs import Handler, Pressed
from bot.core.discord.replies import Reply, answering
from bot.core.i18n import ENGLISH, in_locale
from bot.core.screen import Verb
from bot.core.words import period
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.views.computer import FIRST_LEVEL
from bot.features.challenges.cog import places
from bot.features.challenges.cog.starting import bot_id, post_challenge
from bot.features.members import cog as people
from bot.features.servers.model import CLOCKS, ServerSettings
from bot.games import new_game
from bot.games.blockade.pitch import SIZES
from bot.games.blockade.rules import DEFAULT_CAP
from bot.games.levels import Level
from bot.games.position import HIGHEST_CAP
from bot.games.sales.shop import PLAYERS, SIDES

Opponent = people.Someone | None

with in_locale(ENGLISH):  # an option's values are the same in every language
    CLOCK_SECONDS = {period(seconds): seconds for seconds in CLOCKS}
CLOCK_CHOICES = [Choice(name=name, value=name) for name in CLOCK_SECONDS]
_LEVEL_CHOICES = [Choice(name=level.value, value=level.value) for level in Level]


@dataclass(frozen=True)
class _Wish:
    """What a member asks for, before the defaults are filled in."""

    game: str
    options: Mapping[str, object]
    stake: int = 0
    cap: int | None = None
    clock: str | None = None
    level: str | None = None

    def terms(self, settings: ServerSettings) -> Terms:
        # The options are kept as they were asked for: a lobby that starts short needs fewer forced.
        start = new_game(self.game, self.options).position
        seconds = CLOCK_SECONDS[self.clock] if self.clock else settings.default_clock
        cap = self.cap or start.default_cap
        level = Level(self.level) if self.level else None
        return Terms(self.game, start.rules, self.options, self.stake, cap, seconds, level)


def add_hosting_commands(tree: app_commands.CommandTree, play: Play, poster: BoardUpdater) -> None:
    @tree.command(description=words.DOES["blockade"])
    @app_commands.describe(**words.BLOCKADE_OPTIONS)
    @app_commands.choices(
        size=[Choice(name=f"{a}x{b}", value=f"{a}x{b}") for a, b in SIZES],
        clock=CLOCK_CHOICES,
        level=_LEVEL_CHOICES,
    )
    async def blockade(
        interaction: discord.Interaction,
        opponent: Opponent = None,
        stake: Range[int, 0] = 0,
        cap: Range[int, 1, HIGHEST_CAP] = DEFAULT_CAP,
        size: str = "14x9",
        bandages: bool = False,
        clock: str | None = None,
        level: str | None = None,
    ) -> None:
        async with answering(interaction) as reply:
            long, short = map(int, size.split("x"))
            options = {"long": long, "short": short, "bandages": bandages}
            wish = _Wish("blockade", options, stake, cap, clock, level)
            await _challenge(play, poster, reply, wish, opponent)

    @tree.command(description=words.DOES["sales"])
    @app_commands.describe(**words.SALES_OPTIONS)
    @app_commands.choices(
        moves=[Choice(name=n, value=v) for v, n in words.MOVES.items()],
        clock=CLOCK_CHOICES,
        level=_LEVEL_CHOICES,
    )
    async def sales(
        interaction: discord.Interaction,
        opponent: Opponent = None,
        players: Range[int, PLAYERS[0], PLAYERS[-1]] = PLAYERS[0],
        moves: str = "dice",
        stake: Range[int, 0] = 0,
        side: Range[int, SIDES[0], SIDES[-1]] = SIDES[0],
        trail: bool = False,
        return_home: bool = False,
        one_leg: bool = False,
        clock: str | None = None,
        level: str | None = None,
    ) -> None:
        async with answering(interaction) as reply:
            options = {"side": side, "players": players, "moves": moves}
            options |= {"trail": trail, "return_home": return_home, "one_leg": one_leg}
            wish = _Wish("sales", options, stake, None, clock, level)
            await _challenge(play, poster, reply, wish, opponent)


async def _host(p: Pressed) -> None:
    await _challenge(p.play, p.poster, p.reply, _Wish(p.press.argument, {}), None)


async def _host_alone(p: Pressed) -> None:
    wish = _Wish(p.press.argument, {}, level=FIRST_LEVEL)
    await _challenge(p.play, p.poster, p.reply, wish, p.reply.interaction.client.user)


HANDLERS: dict[Verb, Handler] = {Verb.HOST: _host, Verb.SOLO: _host_alone}


async def _challenge(
    play: Play,
    poster: BoardUpdater,
    reply: Reply,
    wish: _Wish,
    opponent: Opponent | discord.ClientUser,
) -> None:
    interaction = reply.interaction
    place = await places.here(play, interaction)
    terms = wish.terms(place.settings)
    venue, by = place.venue(terms.clock), place.asker
    if opponent and opponent.id == bot_id(reply):
        match = await play.challenges.issue_to_computers(venue, terms, by, opponent.id)
    elif opponent is None:
        match = await play.challenges.issue(venue, terms, by, None)
    elif opponent.bot:
        raise NotAllowed("challenged_bot")
    elif isinstance(opponent, discord.Member):
        match = await play.challenges.issue(venue, terms, by, people.person(interaction, opponent))
    else:
        raise NotAllowed("challenged_stranger", name=opponent.display_name)
    await post_challenge(play, poster, reply, match)
