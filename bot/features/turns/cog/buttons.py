"""The buttons of a running game: on its board, in its DMs and on its private prompts."""

from bot.app import CHANNEL, Match, NotAllowed
from bot.core.discord.cogs import Handler, Pressed
from bot.core.i18n import say
from bot.core.refusals import refusal
from bot.core.screen import Press, Screen, Verb
from bot.core.words import sentences
from bot.features.boards.cog.showing import Showing
from bot.features.boards.views import screens
from bot.features.boards.views.board import picture, presenter
from bot.features.turns import views as notes
from bot.games import Refusal
from bot.games.actions import parse_move


async def _move(p: Pressed) -> None:
    move = parse_move(p.press.argument)
    await _shown(p, await p.play.turns.move(p.number, p.user_id, p.press.prompt, [move]))


async def _undo(p: Pressed) -> None:
    await _shown(p, await p.play.turns.undo(p.number, p.user_id, p.press.prompt))


async def _order(p: Pressed) -> None:
    order = p.press.argument or None
    match = await p.play.turns.order(p.number, p.user_id, p.press.prompt, order)
    await _redraw(p, match)
    if not order:
        await p.reply.note(say(notes.ORDER_CANCELLED))
    elif match.orders[match.seat_of(p.user_id)]:
        await p.reply.note(presenter(screens.view_of(match)).ordered(order))
    await p.poster.refresh(p.number)


async def _pick(p: Pressed) -> None:
    match = await p.match()
    match.view().check_turn(match.acting_seat(p.user_id, p.press.prompt))
    await _redraw(p, match, pick=p.press)


async def _throw_here(p: Pressed) -> None:
    # It makes no move, so it is good whichever round it was posted in.
    seat = (await p.match()).acting_seat(p.user_id)
    await p.poster.prompts.show(p.number, seat, p.reply, Showing(anew=True))


async def _ask_to_resign(p: Pressed) -> None:
    match = await p.match()
    await p.reply.note(
        notes.confirm_resigning(screens.view_of(match), match.acting_seat(p.user_id))
    )


async def _claim(p: Pressed) -> None:
    await _shown(p, await p.play.deadlines.claim(p.number, p.user_id, p.press.prompt))


async def _give_time(p: Pressed) -> None:
    await _shown(p, await p.play.deadlines.give_time(p.number, p.user_id, p.press.prompt))


async def _call_off(p: Pressed) -> None:
    match = await p.match()
    seat, table = match.acting_seat(p.user_id), screens.view_of(match)
    if match.computer_plays_on(seat):
        await p.reply.note(notes.confirm_resigning(table, seat, say(notes.COMPUTER_PLAYS_ON)))
        return
    if match.is_alone(seat):
        # Nobody else has to tap it, so a slip of the thumb would end the game.
        await p.reply.note(notes.confirm_calling_off(table))
        return
    match = await p.play.turns.call_off(p.number, p.user_id, agree=True)
    await _redraw(p, match)
    if not match.game.outcome:
        await p.reply.note(notes.offered_to_call_off(screens.view_of(match)))
    await p.poster.refresh(p.number)


async def _shown(p: Pressed, match: Match) -> None:
    await _redraw(p, match)
    await p.poster.refresh(p.number)


async def _redraw(
    p: Pressed, match: Match, *, pick: Press | None = None, note: str = "", rewrite: bool = False
) -> None:
    """Answer by rewriting the pressed message."""
    seat = CHANNEL if p.on_board else match.seat_of(p.user_id)
    how = Showing(p.reply, pick=pick, note=note, rewrite=rewrite)
    if p.on_prompt:
        await p.poster.prompts.show(p.number, seat, p.reply, how)
    else:
        await p.poster.show(p.number, seat, how)


async def _refuse(p: Pressed, refused: Refusal) -> None:
    match = await p.match()
    if not p.on_board:
        await _redraw(p, match, note=refusal(refused))
        return
    # Whatever is stored about it, the board may be behind, since an upload can land late,
    # or ahead, after a backup was restored.
    await _redraw(
        p, match, rewrite=refused.reason == "old_button" or p.press.prompt > match.stored.prompt
    )
    table = screens.view_of(match)
    text = sentences(refusal(refused), notes.standing(table))
    old = refused.reason in ("old_button", "old_board", "game_over")
    await p.reply.note(Screen(text, picture(table) if old else None))
    if refused.reason == "old_board":
        await p.poster.clear(p.number, p.reply.pressed_id, was_challenge=False)


def _on_the_newest_board(act: Handler) -> Handler:
    async def handle(p: Pressed) -> None:
        try:
            if p.on_board:
                board = (await p.play.posts.of(p.number))[CHANNEL]
                if p.reply.pressed_id < (board.message_id or 0):
                    raise NotAllowed("old_board")
            await act(p)
        except Refusal as refused:
            await _refuse(p, refused)

    return handle


HANDLERS = {
    verb: _on_the_newest_board(act)
    for verb, act in {
        Verb.MOVE: _move,
        Verb.PICK: _pick,
        Verb.UNDO: _undo,
        Verb.ORDER: _order,
        Verb.THROW_HERE: _throw_here,
        Verb.ASK_TO_RESIGN: _ask_to_resign,
        Verb.CLAIM: _claim,
        Verb.GIVE_TIME: _give_time,
        Verb.CALL_OFF: _call_off,
    }.items()
}
