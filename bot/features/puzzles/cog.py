"""`/puzzle`, and the buttons of its board."""

from functools import reduce

from bot.core.calendar import day_of
from bot.core.discord.cogs import Cog, button, command
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.limits import limit
from bot.core.refusals import NotAllowed
from bot.core.screen import Screen
from bot.core.services import needs
from bot.features.boards.model import Verb
from bot.features.boards.views.private import PrivateTap
from bot.features.languages.cog import in_public
from bot.features.members.cog import person_of
from bot.features.members.model import Person
from bot.features.puzzles import store, views
from bot.features.puzzles.model import Ending, PuzzleDay, Try, turn_by_turn
from bot.features.puzzles.service import Puzzles
from bot.features.standings.model import PuzzleStreak
from bot.games import Game
from bot.games.actions import parse_moves


class PuzzlesCog(Cog):
    _puzzles = needs(Puzzles)
    _shares = limit("too_many_shares", 2)

    @command("puzzle", phrase("Solve today's Blockade puzzle, and keep a streak."))
    async def puzzle(self, reply: Reply) -> None:
        await reply.note(await self._board(Try(day_of(self.clock())), person_of(reply)))

    @button(views.PUZZLE)
    async def _tapped(self, tap: Tap) -> None:
        reply, person = tap.reply, person_of(tap.reply)
        state, verb, argument = PrivateTap.read(tap.press)
        day, _, moves = state.partition("/")
        tried = Try(number_in(day), parse_moves(moves))
        if tried.day > day_of(self.clock()):
            raise NotAllowed("unknown_button")
        match verb:
            case Verb.PICK:
                await reply.replace(await self._board(tried, person, argument))
            case Verb.UNDO:
                await reply.replace(await self._board(tried.before_the_turn(), person))
            case Verb.MOVE:
                await reply.replace(await self._judged(tried.then(parse_moves(argument)), person))
            case views.WATCH:
                line = await self._puzzles.best_line(tried)
                shown = number_in(argument.partition("/")[0])
                await reply.replace(views.wrong(tried, person, line, shown))
            case views.ANSWER:
                await self._puzzles.note(person, tried.day, Ending.RESIGNED)
                await reply.replace(views.answer(tried.day, person))
            case views.SHARE:
                await self._share(reply, person, tried.day)
            case _:
                raise NotAllowed("unknown_button")

    async def _judged(self, tried: Try, person: Person) -> Screen:
        if tried.position.can_undo(tried.seat):  # the bagball is still to come
            return await self._board(tried, person)
        line = await self._puzzles.best_line(tried)
        end = reduce(Game.play, line, tried.game)
        if not end.outcome or tried.seat not in end.outcome.winners:
            await self._puzzles.note(person, tried.day, None)
            return views.wrong(tried, person, line, 1)
        if tried.bagballs_left:
            defence, _ = turn_by_turn(tried.game, line)[0]
            return await self._board(tried.then(defence), person)
        await self._puzzles.note(person, tried.day, Ending.SOLVED)
        return views.solved(tried, person, end, *await self._standing(person, tried.day))

    async def _board(self, tried: Try, person: Person, pick: str = "") -> Screen:
        so_far, _ = await self._standing(person, tried.day)
        return views.board(tried, person, so_far, pick)

    async def _share(self, reply: Reply, person: Person, day: int) -> None:
        result, streak = await self._standing(person, day)
        if result.ending is not Ending.SOLVED:
            raise NotAllowed("nothing_to_share")
        self._shares.count(reply.user_id)
        async with in_public(self.db, person):
            await reply.note(views.shared(person, result, streak), private=False)

    async def _standing(self, person: Person, day: int) -> tuple[PuzzleDay, PuzzleStreak]:
        return await self.db.read(store.standing, person, day, day_of(self.clock()))

    async def cog_unload(self) -> None:
        self._puzzles.jobs.pool.close()
