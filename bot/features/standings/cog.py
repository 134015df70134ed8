"""`/leaderboard` and `/profile`, and rating again after a reversal."""

from collections.abc import Iterator
from contextlib import nullcontext

from bot.core.calendar import week_of
from bot.core.discord.cogs import Cog, Command, button, command, command_with, on_event
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.core.refusals import NotAllowed
from bot.core.services import needs
from bot.features.crowns.service import Crowns
from bot.features.languages.cog import in_public
from bot.features.members.cog import Someone, member_named, person_of
from bot.features.members.model import Person
from bot.features.standings.model import (
    ALL_TIME,
    THIS_SEASON,
    Bookmark,
    Leaderboard,
    LeaderboardPage,
)
from bot.features.standings.store import leaderboards, ratings
from bot.features.standings.store.seasons import current_season
from bot.features.standings.views import leaderboard as views
from bot.features.standings.views.profile import profile


class StandingsCog(Cog):
    _crowns = needs(Crowns)

    def built_commands(self) -> Iterator[Command]:
        which = phrase("Which leaderboard. Default: the game that you last played.")
        when = phrase("Default: this season, or all time until a season has ended.")
        yield command_with(
            "leaderboard",
            phrase("This server's best players."),
            self._leaderboard,
            Option("board", str, which, choices=views.titles()),
            Option("period", str, when, choices=views.PERIODS),
            Option("season", int, phrase("A season's number, in place of a period.")),
        )

    async def _leaderboard(
        self, reply: Reply, board: str | None, period: str | None, season: int | None
    ) -> None:
        asker = person_of(reply)
        if season is not None:
            period = views.period_of_season(season)
        elif not period:
            is_first = await self.db.read(current_season, asker.guild_id) == 1
            period = views.ALL if is_first else views.SEASON
        name = board or await self.db.read(leaderboards.default_leaderboard, asker)
        shown = await self._page(asker, name, period, "")
        async with in_public(self.db, asker):
            await reply.note(views.leaderboard(shown, asker), private=False)

    @button(views.TURN_PAGE)
    async def _turn_page(self, tap: Tap) -> None:
        reply, asker = tap.reply, person_of(tap.reply)
        match tap.press.argument.split("/"):
            case [name, period, asked_by, where] if name in views.titles():
                shown = await self._page(asker, name, period, where)
            case _:
                raise NotAllowed("unknown_button")
        if where == views.OWN_PAGE and not shown.own:
            await reply.note(views.no_place(shown))
        elif number_in(asked_by) == reply.user_id:
            async with in_public(self.db, asker) if tap.is_public else nullcontext():
                await reply.replace(views.leaderboard(shown, asker))
        else:  # they get a copy with their own place, and leave the asker's page alone
            await reply.note(views.leaderboard(shown, asker))

    async def _page(self, asker: Person, name: str, period: str, where: str) -> LeaderboardPage:
        await self._crowns.note_visit(asker)
        length, start = views.PAGE_LENGTH, None
        period, _, number = period.partition("_")
        weeks = {views.WEEK: week_of(self.clock()), views.SEASON: THIS_SEASON}
        which = Leaderboard(name, weeks.get(period, ALL_TIME))
        season = number_in(number, signed=True) if number and period == views.SEASON else None
        if where == views.OWN_PAGE:
            start = await self.db.read(leaderboards.start_near, asker, which, length // 2, season)
        elif where:
            sort_key, _, member_id = where.partition("_")
            start = Bookmark(number_in(sort_key, signed=True), number_in(member_id))
        return await self.db.read(
            leaderboards.leaderboard_page, asker, which, start, length, season
        )

    @command(
        "profile",
        phrase("A member's ratings, record, streaks and crowns, and your score against them."),
        member=phrase("Whose profile. Default: yours."),
    )
    async def show_profile(self, reply: Reply, member: Someone | None = None) -> None:
        asker, whose = person_of(reply), member_named(reply, member)
        await self._crowns.note_visit(asker)
        found = await self.db.read(leaderboards.load_profile, whose, asker, self.clock())
        async with in_public(self.db, asker, whose):
            await reply.note(profile(found, whose, asker), private=False)

    @on_event(ratings.RATINGS_STALE)
    async def _rerate(self, _: int) -> None:
        """Other work gets the database between its steps."""
        while await self.db.write(ratings.rerate_some):
            pass
