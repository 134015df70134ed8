"""`/review`, the Review button, and the buttons that step through a review."""

import discord
from discord.app_commands import Choice

from bot.computer.review import Review, history, turns_of
from bot.core.discord.cogs import Cog, button, command
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.limits import limit
from bot.core.refusals import NotAllowed
from bot.core.screen import Screen
from bot.core.services import needs
from bot.features.boards.model import Verb
from bot.features.boards.views.game_spec import judge_of
from bot.features.boards.views.screens import view_of
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import StoredMatch
from bot.features.matches.service import Matches
from bot.features.replays.cog import game_asked_for, game_tapped, own_games
from bot.features.reviews import store, views
from bot.features.reviews.model import ReviewedGame
from bot.features.reviews.service import Reviewer


class ReviewsCog(Cog):
    _reviewer = needs(Reviewer)
    _matches = needs(Matches)
    _limit = limit("too_many_reviews", 4)

    @command(
        "review",
        phrase("See where a finished game was won and lost."),
        game=phrase("The game's number, shown above its board. Default: your last game."),
    )
    async def review(self, reply: Reply, game: int | None = None) -> None:
        await self._open(reply, await game_asked_for(self.db, reply, game))

    @review.autocomplete("game")
    async def _suggest(self, interaction: discord.Interaction, typed: str) -> list[Choice[int]]:
        return await own_games(self.db, interaction, typed)

    @button(Verb.REVIEW)
    async def _tapped(self, tap: Tap) -> None:
        await self._open(tap.reply, await game_tapped(self.db, tap))

    @button(views.PAGE)
    async def _turn_page(self, tap: Tap) -> None:
        match = await self._matches.get((await game_tapped(self.db, tap)).id)
        if not (review := await self.db.read(store.kept_review, match.number)):
            raise NotAllowed("review_is_gone")
        turn = number_in(tap.press.argument.partition("/")[0])
        await tap.reply.replace(_page(tap.reply, match, review, turn))

    async def _open(self, reply: Reply, stored: StoredMatch) -> None:
        reply.game = stored.id
        if not stored.outcome:
            raise NotAllowed("still_running", number=stored.id)
        match = await self._matches.get(stored.id)
        if not (judge := judge_of(match.view())):
            raise NotAllowed("not_for_two", number=stored.id)
        if len({seat for _, seat, _ in turns_of(history(match.game.record()))}) < 2:
            raise NotAllowed("too_short_to_review", number=stored.id)
        if review := await self.db.read(store.kept_review, stored.id):
            await reply.note(_page(reply, match, review, 0))
            return

        async def show(share: float) -> None:
            if share:
                await reply.replace(views.progress(stored.id, share))

        with self._limit.counting(reply.user_id), self._reviewer.jobs.place_in_line():
            await reply.note(views.progress(stored.id, 0))
            review = await self._reviewer.make(stored.id, judge, match.game.record(), show)
        await reply.replace(_page(reply, await self._matches.get(stored.id), review, 0))

    @Cog.listener()
    async def on_stopping(self) -> None:
        """A stop would otherwise wait for the whole line."""
        self._reviewer.jobs.pool.close()

    async def cog_unload(self) -> None:
        self._reviewer.jobs.pool.close()


def _page(reply: Reply, match: Match, review: Review, turn: int) -> Screen:
    reviewed = ReviewedGame(history(match.game.record()), review)
    return views.review_screen(view_of(match), reviewed, reply.user_id, turn)
