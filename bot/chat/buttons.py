"""What a press does. Buttons are routed by their id, so they outlive the process."""

from collections.abc import Awaitable, Callable

from bot.chat import tables
from bot.chat.custom_ids import decode
from bot.chat.posting import Poster
from bot.chat.replies import Reply
from bot.chat.showing import Showing
from bot.chat.typed import Typing
from bot.games import Refusal
from bot.games.actions import parse_move
from bot.play import CHANNEL, Match, NotAllowed, Play
from bot.present import notes
from bot.present.boards import picture
from bot.present.refusals import refusal
from bot.present.screen import Press, Screen, Verb
from bot.present.words import sentences


class Pressed:
    """One press of a button."""

    def __init__(self, play: Play, poster: Poster, reply: Reply, custom_id: str) -> None:
        self._play = play
        self._poster = poster
        self._reply = reply
        self._press = decode(custom_id)
        self._number = self._press.number
        interaction = reply.interaction
        self._user_id = interaction.user.id
        self._on_prompt = bool(interaction.message and interaction.message.flags.ephemeral)
        self._on_board = interaction.guild_id is not None and not self._on_prompt

    async def handle(self) -> None:
        off_the_board = {
            Verb.ACCEPT: self._accept,
            Verb.DECLINE: self._withdraw,
            Verb.CANCEL: self._withdraw,
            Verb.TYPED_HAND: self._typed_hand,
            Verb.RESIGN: self._resign,
            Verb.PLAY_ON: self._close_question,
        }
        on_the_board = {
            Verb.MOVE: self._move,
            Verb.PICK: self._pick,
            Verb.UNDO: self._undo,
            Verb.ORDER: self._order,
            Verb.THROW_HERE: self._throw_here,
        }
        stored = (await self._play.matches.get(self._number)).stored
        elsewhere = self._reply.interaction.guild_id not in (None, stored.guild_id)
        if elsewhere or self._press.created_at != stored.created_at:
            raise NotAllowed("no_such_game")
        if self._press.verb in on_the_board:
            await self._take_turn(on_the_board[self._press.verb])
            return
        try:
            await off_the_board[self._press.verb]()
        except NotAllowed as refused:
            if refused.reason not in ("challenge_taken", "challenge_withdrawn"):
                raise
            await self._reply.note(refusal(refused))
            await self._poster.clear(self._number, self._reply.pressed_id, was_challenge=True)

    async def _accept(self) -> None:
        match = await self._play.challenges.accept(
            self._number, tables.person(self._reply.interaction)
        )
        # A new message, since an edit would not tell the challenger that the game is on.
        ping = match.stored.challenger.user_id
        first = Showing(self._reply, anew=True, ping=ping, replaces_challenge=True)
        await self._poster.show(self._number, CHANNEL, first)
        await self._poster.refresh(self._number)

    async def _withdraw(self) -> None:
        await self._play.challenges.withdraw(self._number, self._user_id)
        await self._poster.show(self._number, CHANNEL, Showing(self._reply))

    async def _typed_hand(self) -> None:
        hand = parse_move(self._press.argument)
        press, typing = self._press, Typing(self._play, self._poster, self._user_id, in_dm=True)
        await typing.move(self._number, press.prompt, [hand], self._reply.replace)

    async def _resign(self) -> None:
        argument = self._press.argument
        cost = int(argument) if argument.isdecimal() else None
        try:
            await self._play.turns.resign(self._number, self._user_id, cost)
        except Refusal as refused:
            if refused.reason == "cost_changed":
                match = await self._play.matches.get(self._number)
                seat, why = match.acting_seat(self._user_id), refusal(refused)
                await self._reply.replace(notes.confirm_resigning(tables.table(match), seat, why))
                return
            if refused.reason != "game_over":
                raise
        await self._close_question()
        await self._poster.refresh(self._number)

    async def _close_question(self) -> None:
        match = await self._play.matches.get(self._number)
        await self._reply.replace(notes.after_asking_to_resign(tables.table(match)))

    async def _take_turn(self, act: Callable[[], Awaitable[None]]) -> None:
        try:
            if self._on_board:
                board = (await self._play.posts.of(self._number))[CHANNEL]
                if self._reply.pressed_id < (board.message_id or 0):
                    raise NotAllowed("old_board")
            await act()
        except Refusal as refused:
            await self._refuse(refused)

    async def _move(self) -> None:
        move = parse_move(self._press.argument)
        await self._shown(
            await self._play.turns.move(self._number, self._user_id, self._press.prompt, [move])
        )

    async def _undo(self) -> None:
        await self._shown(
            await self._play.turns.undo(self._number, self._user_id, self._press.prompt)
        )

    async def _order(self) -> None:
        press = self._press
        match = await self._play.turns.order(
            self._number, self._user_id, press.prompt, press.argument
        )
        if match.stored.prompt != press.prompt:
            await self._redraw(match)
        if match.stored.seats[match.seat_of(self._user_id) - 1].standing_order:
            await self._reply.note(notes.SCATTERING)
        await self._poster.refresh(self._number)

    async def _pick(self) -> None:
        match = await self._play.matches.get(self._number)
        match.view().check_turn(match.acting_seat(self._user_id, self._press.prompt))
        await self._redraw(match, pick=self._press)

    async def _throw_here(self) -> None:
        # It makes no move, so it is good whichever round it was posted in.
        seat = (await self._play.matches.get(self._number)).acting_seat(self._user_id)
        await self._poster.prompts.show(self._number, seat, self._reply, Showing(anew=True))

    async def _shown(self, match: Match) -> None:
        await self._redraw(match)
        await self._poster.refresh(self._number)

    async def _redraw(
        self, match: Match, *, pick: Press | None = None, note: str = "", rewrite: bool = False
    ) -> None:
        """Answer by rewriting the pressed message."""
        seat = CHANNEL if self._on_board else match.seat_of(self._user_id)
        how = Showing(self._reply, pick=pick, note=note, rewrite=rewrite)
        if self._on_prompt:
            await self._poster.prompts.show(self._number, seat, self._reply, how)
        else:
            await self._poster.show(self._number, seat, how)

    async def _refuse(self, refused: Refusal) -> None:
        match = await self._play.matches.get(self._number)
        if not self._on_board:
            await self._redraw(match, note=refusal(refused))
            return
        # If the press was old because the board is behind, this is the chance to mend it.
        # A board from ahead of the game, after a backup was restored, is rewritten regardless.
        await self._redraw(match, rewrite=self._press.prompt > match.stored.prompt)
        table = tables.table(match)
        text = sentences(refusal(refused), notes.standing(table))
        old = refused.reason in ("old_button", "old_board", "game_over")
        await self._reply.note(Screen(text, picture(table) if old else None))
        if refused.reason == "old_board":
            await self._poster.clear(self._number, self._reply.pressed_id, was_challenge=False)
