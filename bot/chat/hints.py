"""The Hint button."""

from bot.chat import tables
from bot.chat.pressed import Handler, Pressed
from bot.play import NotAllowed
from bot.present.hints import hint_screen
from bot.present.screen import Verb


async def _hint(p: Pressed) -> None:
    # It makes no move, so it is good whichever board it was posted on.
    seat = (await p.match()).acting_seat(p.user_id)
    await p.reply.think(private=True)
    match, moves = await p.play.computer.hint(p.number, p.user_id)
    if (await p.match()).stored.prompt != match.stored.prompt:
        raise NotAllowed("hint_overtaken")
    await p.reply.note(hint_screen(tables.table(match, seat), seat, moves))


HANDLERS: dict[Verb, Handler] = {Verb.HINT: _hint}
