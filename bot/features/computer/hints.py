"""The Hint button."""

from bot.app import NotAllowed
from bot.core.discord.cogs import Handler, Pressed
from bot.core.screen import Verb
from bot.features.boards.views import screens
from bot.features.computer.views import hint_screen


async def _hint(p: Pressed) -> None:
    # It makes no move, so it is good whichever board it was posted on.
    seat = (await p.match()).acting_seat(p.user_id)
    await p.reply.think(private=True)
    match, moves = await p.play.computer.hint(p.number, p.user_id)
    if (await p.match()).stored.prompt != match.stored.prompt:
        raise NotAllowed("hint_overtaken")
    await p.reply.note(hint_screen(screens.view_of(match, seat), seat, moves))


HANDLERS: dict[Verb, Handler] = {Verb.HINT: _hint}
