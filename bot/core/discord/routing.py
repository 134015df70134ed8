"""Where a press goes. Buttons are routed by their id, so they outlive the process."""

from bot.app import NotAllowed
from bot.core.discord.cogs import Pressed
from bot.features.admin import cog as admin
from bot.features.challenges.cog import buttons as challenge_buttons
from bot.features.challenges.cog import commands as hosting
from bot.features.computer import hints
from bot.features.crowns import cog as crowns
from bot.features.game_list import cog as directory
from bot.features.help import cog as learning
from bot.features.members import cog as people
from bot.features.privacy import cog as privacy
from bot.features.replays import cog as replays
from bot.features.standings import cog as standings
from bot.features.turns.cog import buttons as board_buttons
from bot.features.turns.cog import questions as note_buttons

_ANYWHERE = {
    verb: handler
    for module in (hosting, learning, directory, standings, crowns, admin, privacy, replays)
    for verb, handler in module.HANDLERS.items()
}
_OF_A_MATCH = {
    **challenge_buttons.HANDLERS,
    **board_buttons.HANDLERS,
    **note_buttons.HANDLERS,
    **hints.HANDLERS,
}


async def route(pressed: Pressed) -> None:
    press = pressed.press
    if press.verb in _ANYWHERE:
        await _ANYWHERE[press.verb](pressed)
        return
    pressed.reply.game = press.number
    match, interaction = await pressed.match(), pressed.reply.interaction
    elsewhere = interaction.guild_id not in (None, match.stored.guild_id)
    if elsewhere or press.created_at != match.stored.created_at:
        raise NotAllowed("no_such_game")
    if interaction.guild_id:  # a DM does not tell a nickname
        await pressed.play.matches.note_name(match, people.person(interaction))
    await _OF_A_MATCH[press.verb](pressed)
