"""The buttons on private notes, which ask one player one question."""

from functools import partial

from bot.core.discord.cogs import Handler, Pressed
from bot.core.refusals import refusal
from bot.core.screen import Verb
from bot.features.boards.views import screens
from bot.features.turns import views as notes
from bot.features.turns.cog.typed import Typing
from bot.games import Refusal
from bot.games.actions import parse_move

_NO_LONGER_PLAYING = ("game_over", "dropped_out")


async def _typed_hand(p: Pressed) -> None:
    typing = Typing(p.play, p.poster, p.user_id, in_dm=True)
    await typing.move(p.number, p.press.prompt, [parse_move(p.press.argument)], p.reply.replace)


async def _resign(p: Pressed) -> None:
    cost = int(p.press.argument) if p.press.argument.isdecimal() else None
    try:
        await p.play.turns.resign(p.number, p.user_id, cost)
    except Refusal as refused:
        if refused.reason == "cost_changed":
            match = await p.match()
            seat, why = match.acting_seat(p.user_id), refusal(refused)
            await p.reply.replace(notes.confirm_resigning(screens.view_of(match), seat, why))
            return
        if refused.reason not in _NO_LONGER_PLAYING:
            raise
    await _close_question(p)
    await p.poster.refresh(p.number)


async def _call_off(p: Pressed, *, agree: bool) -> None:
    try:
        await p.play.turns.call_off(p.number, p.user_id, agree=agree)
    except Refusal as refused:
        if refused.reason not in _NO_LONGER_PLAYING:
            raise
    await _close_question(p)
    await p.poster.refresh(p.number)


async def _close_question(p: Pressed) -> None:
    match = await p.match()
    await p.reply.replace(notes.after_asking(screens.view_of(match), match.seat_of(p.user_id)))


HANDLERS: dict[Verb, Handler] = {
    Verb.TYPED_HAND: _typed_hand,
    Verb.RESIGN: _resign,
    Verb.CALL_OFF_NOW: partial(_call_off, agree=True),
    Verb.RETRACT: partial(_call_off, agree=False),
    Verb.PLAY_ON: _close_question,
}
