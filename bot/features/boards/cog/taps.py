"""Answering a tap on a board, on a DM or on a private prompt, by rewriting that message."""

from collections.abc import Awaitable, Callable

from bot.core.discord.cogs import Cog
from bot.core.discord.replies import Tap
from bot.core.refusals import NotAllowed, refusal
from bot.core.screen import Press, Screen
from bot.core.words import sentences
from bot.features.boards.cog.prompts import Prompts
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.store import posts_of
from bot.features.boards.views.board import picture, standing
from bot.features.boards.views.screens import view_of
from bot.features.matches.cog import C, MatchHandler, match_button
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL
from bot.features.matches.service import Matches
from bot.games import Refusal


async def redraw(
    cog: Cog,
    tap: Tap,
    match: Match,
    pick: Press | None = None,
    note: str = "",
    *,
    rewrite: bool = False,
) -> None:
    seat = CHANNEL if tap.is_public else match.seat_of(tap.reply.user_id)
    how = Showing(tap.reply, pick=pick, note=note, rewrite=rewrite)
    if tap.is_private:
        await cog.core.get(Prompts).show(match.number, seat, tap.reply, how)
    else:
        await cog.core.get(BoardUpdater).show(match.number, seat, how)


def board_button(*verbs: str) -> Callable[[MatchHandler[C]], Callable[[C, Tap], Awaitable[None]]]:
    """A `match_button` that works only on the newest board, and redraws that if it refuses."""

    def decorate(method: MatchHandler[C]) -> Callable[[C, Tap], Awaitable[None]]:
        async def handle(cog: C, tap: Tap, match: Match) -> None:
            if not match.started:  # in the backup that has been restored
                raise NotAllowed("no_such_game")
            try:
                if tap.is_public:
                    board = (await cog.db.look_up(posts_of, match.number))[CHANNEL]
                    if tap.reply.pressed_id < (board.message_id or 0):
                        raise NotAllowed("old_board")
                await method(cog, tap, match)
            except Refusal as refused:
                await _refuse(cog, tap, refused)

        return match_button(*verbs)(handle)

    return decorate


async def _refuse(cog: Cog, tap: Tap, refused: Refusal) -> None:
    match = await cog.core.get(Matches).get(tap.press.number)
    if not tap.is_public:
        await redraw(cog, tap, match, note=refusal(refused))
        return
    # Whatever is stored about it, the board may be behind, since an upload can land late,
    # or ahead, after a backup was restored.
    in_doubt = refused.reason == "old_button" or tap.press.prompt > match.stored.prompt
    await redraw(cog, tap, match, rewrite=in_doubt)
    seen, old = view_of(match), refused.reason in ("old_button", "old_board", "game_over")
    text = sentences(refusal(refused), standing(seen))
    await tap.reply.note(Screen(text, picture(seen) if old else None))
    if refused.reason == "old_board":
        boards = cog.core.get(BoardUpdater)
        await boards.clear(match.number, tap.reply.pressed_id, was_challenge=False)
