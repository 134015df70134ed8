"""Where a press goes. Buttons are routed by their id, so they outlive the process."""

from bot.chat import (
    admin,
    board_buttons,
    challenge_buttons,
    crowns,
    directory,
    hints,
    hosting,
    learning,
    note_buttons,
    people,
    privacy,
    replays,
    standings,
)
from bot.chat.pressed import Pressed
from bot.play import NotAllowed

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
