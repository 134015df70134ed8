"""Try from here, and the buttons of the board that it opens."""

from bot.core.discord.cogs import Cog, button
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import say
from bot.core.refusals import NotAllowed, refusal
from bot.core.screen import Button, Screen, Tone
from bot.core.services import needs
from bot.features.boards.model import Verb
from bot.features.boards.views.private import PrivateTap, private_press, private_view
from bot.features.computer.service import Computer
from bot.features.computer.views import hint_screen
from bot.features.matches.cog import match_button
from bot.features.matches.model.match import Match
from bot.features.members.cog import person_of
from bot.features.practice import store, views
from bot.features.practice.model import Practice, cut_short
from bot.features.practice.service import Practising
from bot.games import Game, Refusal
from bot.games.actions import parse_moves, written
from bot.games.levels import DEFAULT_LEVEL


class PracticeCog(Cog):
    _practising = needs(Practising)
    _computer = needs(Computer)

    @match_button(views.TRY_FROM_HERE)
    async def _begin(self, tap: Tap, match: Match) -> None:
        reply, (actions, _, seat_text) = tap.reply, tap.press.argument.partition("/")
        game, seat = cut_short(match.game, number_in(actions)), number_in(seat_text)
        if (
            not match.game.outcome
            or len(game.position.seats) > 2
            or seat not in game.position.waiting
        ):
            raise NotAllowed("unknown_button")
        person, level = person_of(reply), match.stored.terms.level or DEFAULT_LEVEL
        begun = await self.db.write(store.begin, person, match.stored.guild_id, seat, level, game)
        await reply.note(await self._screen(reply, begun))

    @button(views.PRACTICE)
    async def _tapped(self, tap: Tap) -> None:
        reply, (state, verb, argument) = tap.reply, PrivateTap.read(tap.press)
        practice_id, _, version = state.partition("/")
        practice = await self.db.read(store.load, number_in(practice_id), reply.user_id)
        try:
            if number_in(version) != practice.version:
                raise NotAllowed("practice_has_moved_on")
            if verb == Verb.PICK:
                screen = views.practice_screen(practice, person_of(reply), pick=argument)
            elif verb == Verb.HINT:
                screen = await self._hint(reply, practice)
            else:
                game = await self._played(practice, verb, argument)
                await self.db.write(store.save, practice, game)
                screen = await self._screen(reply, practice.id)
        except Refusal as refused:
            screen = await self._screen(reply, practice.id, f"⚠️ {refusal(refused)}")
        await reply.replace(screen)

    async def _played(self, practice: Practice, verb: str, argument: str) -> Game:
        match verb:
            case Verb.MOVE:
                return await self._practising.move(practice, parse_moves(argument))
            case Verb.ORDER:
                return await self._practising.follow(practice, argument)
            case Verb.UNDO:
                return practice.game.undo(practice.seat)
            case views.AGAIN:
                return cut_short(practice.game, practice.inherited)
        raise NotAllowed("unknown_button")

    async def _hint(self, reply: Reply, practice: Practice) -> Screen:
        game, seat, press = practice.game, practice.seat, views.board_press(practice)
        game.position.check_turn(seat)
        moves = await self._computer.suggest(reply.user_id, game, seat)
        play = private_press(press, Verb.MOVE, written(moves))
        back = Button(say("Back"), private_press(press, Verb.PICK), Tone.QUIET)
        return hint_screen(private_view(game, seat, person_of(reply)), seat, moves, play, back)

    async def _screen(self, reply: Reply, practice_id: int, note: str = "") -> Screen:
        practice = await self.db.read(store.load, practice_id, reply.user_id)
        return views.practice_screen(practice, person_of(reply), note=note)
