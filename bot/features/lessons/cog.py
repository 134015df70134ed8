"""`/learn`, and the buttons of a lesson."""

from collections.abc import Iterator

from bot.core.discord.cogs import Cog, Command, button, command_with
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.features.boards.model import Verb
from bot.features.boards.views.private import PrivateTap
from bot.features.lessons import views
from bot.features.members.cog import person_of
from bot.games.actions import parse_move


class LessonsCog(Cog):
    def built_commands(self) -> Iterator[Command]:
        yield command_with(
            "learn",
            phrase("Learn a game by playing a few moves. It takes about two minutes."),
            self._learn,
            Option("game", str, phrase("Which game. Default: I ask."), "", choices=views.taught()),
        )

    async def _learn(self, reply: Reply, game: str) -> None:
        lesson = views.find_lesson(game)
        await reply.note(views.task(lesson, person_of(reply)) if lesson else views.which_game())

    @button(views.LEARN)
    async def _open(self, tap: Tap) -> None:
        await self._learn(tap.reply, tap.press.argument)

    @button(views.LESSON)
    async def _tapped(self, tap: Tap) -> None:
        reply, (address, verb, argument) = tap.reply, PrivateTap.read(tap.press)
        if not (lesson := views.find_lesson(address)):
            await reply.replace(views.which_game())
        elif verb == Verb.MOVE:
            await reply.replace(views.outcome(lesson, person_of(reply), parse_move(argument)))
        else:
            await reply.replace(views.task(lesson, person_of(reply), pick=argument))
