"""Where a press goes. Buttons are routed by their id, so they outlive the process."""

from bot.chat import board_buttons, challenge_buttons, directory, hosting, learning, note_buttons
from bot.chat.pressed import Pressed
from bot.play import NotAllowed

_ANYWHERE = {**hosting.HANDLERS, **learning.HANDLERS, **directory.HANDLERS}
_OF_A_MATCH = {**challenge_buttons.HANDLERS, **board_buttons.HANDLERS, **note_buttons.HANDLERS}


async def route(pressed: Pressed) -> None:
    press = pressed.press
    if press.verb in _ANYWHERE:
        await _ANYWHERE[press.verb](pressed)
        return
    stored = (await pressed.match()).stored
    elsewhere = pressed.reply.interaction.guild_id not in (None, stored.guild_id)
    if elsewhere or press.created_at != stored.created_at:
        raise NotAllowed("no_such_game")
    await _OF_A_MATCH[press.verb](pressed)
