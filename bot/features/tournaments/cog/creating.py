"""The options of `/tournament create`, and the checks on where it is typed."""

from typing import Any

import discord
from discord.app_commands import Range

from bot.core.calendar import DAY, MINUTE
from bot.core.db.database import Database
from bot.core.discord.permissions import FOR_NEW_THREADS, IN_A_CHANNEL, missing
from bot.core.discord.replies import Reply
from bot.core.i18n import phrase, say
from bot.core.options import REQUIRED, Option
from bot.core.refusals import NotAllowed
from bot.core.words import TITLES, plain
from bot.features.boards.views.game_spec import GAMES
from bot.features.challenges.settings import CLOCK_OPTION, CLOCKS, check_channel, default_clock
from bot.features.crowns.settings import HIGHEST_AMOUNT
from bot.features.matches.model.stored import Terms
from bot.features.servers.model import ServerSettings
from bot.features.servers.store import settings_of
from bot.features.tournaments.model.tournament import LONGEST_NAME, Format, Plan
from bot.features.tournaments.views.terms import FORMATS
from bot.games import new_game

_OF_A_GAME = ("size", "moves")
"""The options of the games' own commands that a tournament takes too."""
_WAGER = ("stake", "cap")


def options() -> list[Option]:
    own = [each for spec in GAMES.values() for each in spec.options if each.name in _OF_A_GAME]
    formats = {each.value: label for each, label in FORMATS.items()}
    rounds = phrase("For a Swiss. Default: enough to find a clear winner.")
    entry = phrase("Crowns that each player pays into the pot. Default: none.")
    prize = phrase("For admins: new crowns to add to the pot. Default: none.")
    starts_in = phrase("Minutes until it starts, up to a week. Default: 15.")
    weekly = phrase("For admins: post the next one when this one ends. Default: no.")
    return [
        Option("game", str, phrase("Which game."), REQUIRED, choices=TITLES),
        Option("format", str, phrase("Default: Swiss."), Format.SWISS.value, choices=formats),
        Option("name", Range[str, 1, LONGEST_NAME], phrase("What to call it.")),
        Option("rounds", int, rounds, None, (2, 9)),
        CLOCK_OPTION,
        *(Option(each.name, each.kind, each.description, choices=each.choices) for each in own),
        Option("entry", int, entry, 0, (0, HIGHEST_AMOUNT)),
        Option("prize", int, prize, 0, (0, HIGHEST_AMOUNT)),
        Option("starts_in", int, starts_in, 15, (1, 7 * DAY // MINUTE)),
        Option("pause", int, phrase("Seconds between rounds. Default: 30."), 30, (0, 600)),
        Option("weekly", bool, weekly, False),
    ]


def plan_of(
    settings: ServerSettings,
    game: str,
    format: str,
    name: str | None,
    clock: str | None,
    **rest: Any,
) -> Plan:
    spec = GAMES[game]
    defaults = {each.name: each.default for each in spec.options if each.name not in _WAGER}
    given = {each: value for each in _OF_A_GAME if (value := rest.pop(each, None))}
    if foreign := given.keys() - defaults:
        raise NotAllowed("option_of_another_game", game=say(TITLES[game]), option=min(foreign))
    start = new_game(game, spec.read_options(defaults | given)).position
    seconds, increment = CLOCKS[clock] if clock else default_clock(settings)
    terms = Terms(game, start.rules, start.options, 0, start.default_cap, seconds, None, increment)
    return Plan(plain(name or "")[:LONGEST_NAME], Format(format), terms, **rest)


async def checked_channel(db: Database, reply: Reply) -> ServerSettings:
    """The server's settings, if a tournament may be held here."""
    interaction, settings = reply.interaction, await db.read(settings_of, reply.guild_id)
    if not isinstance(interaction.channel, discord.TextChannel):
        raise NotAllowed("needs_a_text_channel")
    check_channel(settings, [interaction.channel.id])
    if names := missing(interaction.app_permissions, IN_A_CHANNEL | FOR_NEW_THREADS):
        raise NotAllowed("tournament_needs_permissions", permissions=names)
    return settings
