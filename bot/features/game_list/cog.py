"""`/games`: what is running in a server."""

from functools import partial

from bot.core.discord.cogs import Cog, command, pages
from bot.core.discord.replies import Reply
from bot.core.i18n import phrase
from bot.core.paging import page_of
from bot.core.screen import Screen
from bot.core.services import needs
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.views import screens
from bot.features.game_list import views
from bot.features.game_list.store import live_matches
from bot.features.matches.cog import may_see
from bot.features.matches.model.match import Match
from bot.features.matches.service import Matches


class GameListCog(Cog):
    _matches = needs(Matches)
    _boards = needs(BoardUpdater)

    @command("games", phrase("This server's running games and open challenges, yours first."))
    async def games(self, reply: Reply) -> None:
        await reply.note(await self._page(reply, 0, ""))

    @pages(views.TURN_PAGE)
    async def _page(self, reply: Reply, index: int, _: str) -> Screen:
        asker, length = reply.user_id, views.PAGE_LENGTH
        live = await self.db.read(live_matches, reply.guild_id, asker)
        own = [await self._matches.get(each.number) for each in live if each.own]
        numbers = [match.number for match in sorted(own, key=partial(_urgency, asker))]
        numbers += [e.number for e in live if not e.own and may_see(reply.interaction, e.venue)]
        page = page_of(index, len(numbers), length, lambda skipped: numbers[skipped:])
        entries = []
        for number in page.items:
            match = await self._matches.get(number)
            if match.stored.countdown:  # unless it has ended this moment
                lobby = None if match.started else screens.lobby(match)
                seen, link = screens.view_of(match), await self._boards.link(match)
                due, awaits = _deadline(asker, match), match.awaits(asker)
                entries.append(views.entry(seen, lobby, link, due, awaits_asker=awaits))
        return views.game_list(entries, page)


def _urgency(asker: int, match: Match) -> tuple[bool, int]:
    return not match.awaits(asker), _deadline(asker, match)


def _deadline(asker: int, match: Match) -> int:
    """The asker's own, if they are waited for."""
    if not (countdown := match.stored.countdown):
        return 0
    if match.started and match.awaits(asker):
        return match.deadline_of(match.seat_of(asker))
    return countdown.wake_at if match.unready else countdown.deadline
