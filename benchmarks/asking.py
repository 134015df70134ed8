"""What members ask of a big server, with the calls that the cogs make. Each returns seconds.

The time is that of the whole calls: thread hops, Python and synchronous commits included.
"""

from collections.abc import Awaitable, Sequence
from itertools import count
from random import Random
from time import perf_counter

from benchmarks.big_server import CHANNEL, GUILD, NOW, person
from benchmarks.short_games import steps
from benchmarks.survey import Survey
from bot.core.calendar import DAY, MINUTE
from bot.core.services import Core
from bot.features.admin.service import Admin
from bot.features.admin.store import voidable
from bot.features.admin_log.model import AdminRequest
from bot.features.boards.store import note_post, posts_of
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.crowns.service import Crowns
from bot.features.crowns.store.accounts import balance_of
from bot.features.crowns.store.statements import statement_page
from bot.features.crowns.views import STATEMENT_LENGTH
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Terms, Venue
from bot.features.matches.service import Matches, MatchWriter
from bot.features.matches.store.writing import save_progress
from bot.features.members.model import Person
from bot.features.members.store import find_user
from bot.features.privacy.service import Privacy
from bot.features.privacy.store import preview_deletion
from bot.features.standings.model import WEALTH, Bookmark, Leaderboard, LeaderboardPage
from bot.features.standings.store.leaderboards import (
    default_leaderboard,
    leaderboard_page,
    load_profile,
    start_near,
)
from bot.features.standings.store.ratings import rerate_some
from bot.features.standings.views.leaderboard import PAGE_LENGTH
from bot.games import new_game

PAUSE = 5
"""Seconds between requests. SQLite skips a write that changes nothing, and its sync with it."""
STAKE = 7
SUGGESTIONS = 25


async def start_match(core: Core, terms: Terms, players: Sequence[Person]) -> Match:
    async def no_thread(_: Match) -> None:
        return None

    match = await core.get(Challenges).issue(Venue(CHANNEL, False), terms, players[0], None)
    for each in players[1:]:
        match = await core.get(Lobbies).join(match.number, each, no_thread)
    return match


class Requests:
    def __init__(self, core: Core, found: Survey, seed: int) -> None:
        self._db, self._found, self._dice, self._now = core.db, found, Random(seed), NOW
        self._core = Core(core.db, lambda: self._now, self._dice, rate_limits=False)
        self._writer = self._core.get(MatchWriter)
        self._request_ids = count(10**18)
        self._busiest = person(found.busiest[0])
        self._tie = found.tie
        self._last_settled = found.newest_game
        self._void_steps: list[float] = []

    async def balance(self, *, busiest: bool) -> float:
        asker, crowns = self._asker(busiest), self._core.get(Crowns)
        return await self._timed(
            crowns.note_visit(asker), self._db.read(balance_of, asker, self._now)
        )

    async def history(self, *, last: bool) -> float:
        asker, crowns = self._busiest, self._core.get(Crowns)
        page = self._found.counts["transfers"] if last else 0  # past the end gives the last

        async def ask() -> None:
            owner = await self._db.read(find_user, GUILD, asker.user_id)
            await self._db.read(statement_page, owner, page, STATEMENT_LENGTH)

        return await self._timed(crowns.note_visit(asker), ask())

    async def default_board(self, *, busiest: bool) -> float:
        async def ask(asker: Person) -> None:
            await self._page(asker, Leaderboard(await self._db.read(default_leaderboard, asker)))

        return await self._timed(ask(self._asker(busiest)))

    async def first_page(self, board: Leaderboard) -> float:
        return await self._timed(self._page(self._someone_on(board), board))

    async def deep_page(self, board: Leaderboard) -> float:
        lines = self._found.lines[board]
        start = self._dice.choice(lines[len(lines) * 9 // 10 :]) if lines else None
        return await self._timed(self._page(self._someone_on(board), board, start))

    async def page_in_the_tie(self) -> float:
        asker, start = self._dice.choice(self._tie), self._dice.choice(self._tie)
        return await self._timed(self._page(person(asker.member_id), WEALTH, start))

    async def last_place(self, board: Leaderboard) -> float:
        """The button that turns to one's own place, which is the dearest way to find it."""
        asker = person(self._found.lines[board][-1].member_id)

        async def ask() -> None:
            shown = await self._page(asker, board, own_page=True)
            assert shown.own == shown.lines[-1]
            assert not shown.next

        return await self._timed(ask())

    async def settlement(self, game: str, seats: int, *, busiest: bool) -> float:
        """Only the transaction of the last action is timed."""
        listed = self._dice.sample(self._found.lines[WEALTH], seats)
        members = self._found.busiest[:seats] if busiest else [each.member_id for each in listed]
        match = await self._start(game, [person(each) for each in members])
        states = [match.game]
        while not any(states[-1].position.winnings(match.wager)):
            states = list(steps(match.game, self._dice))
        # A roll is stored together with the move before it.
        before = next(each for each in states[-2::-1] if not each.position.chance(self._dice))
        match = await self._writer.save(match, before, dict.fromkeys(match.orders))
        _, progress = self._writer.carry_on(match, states[-1], match.orders)
        seconds = await self._timed(
            self._db.write(save_progress, match.stored, progress, self._now)
        )
        await self._note_posted(match.number)
        self._last_settled = match.number
        return seconds

    async def profile(self) -> float:
        asker = person(self._found.busiest[1])
        profile = self._db.read(load_profile, self._busiest, asker, self._now)
        return await self._timed(self._core.get(Crowns).note_visit(asker), profile)

    async def page_after_a_lull(self) -> float:
        """It takes off the boards all who have gone idle since anyone last looked."""
        self._now += DAY
        return await self.first_page(WEALTH)

    async def void_suggestions(self) -> float:
        """For a number that few games begin with."""
        begun = str(self._found.newest_game)

        async def ask() -> None:
            for number in await self._db.read(voidable, GUILD, begun, SUGGESTIONS):
                await self._core.get(Matches).get(number)

        return await self._timed(ask())

    async def void_newest(self) -> float:
        return await self._void(self._last_settled)

    async def void_oldest(self) -> float:
        return await self._void(self._found.oldest_game)

    async def longest_void_step(self) -> float:
        """The longest that the last void kept other requests waiting."""
        return max(self._void_steps)

    async def deletion(self) -> float:
        privacy, asker = self._core.get(Privacy), self._busiest
        deletion = await self._db.read(preview_deletion, asker)
        assert deletion
        seconds = await self._timed(
            privacy.leave(asker, deletion.digest),
            privacy.erase_due(),
            self._db.read(preview_deletion, asker),
        )
        assert not await self._db.read(preview_deletion, asker)
        return seconds

    async def _timed(self, *calls: Awaitable[object]) -> float:
        self._now += PAUSE
        began = perf_counter()
        for call in calls:
            await call
        return perf_counter() - began

    async def _page(
        self,
        asker: Person,
        board: Leaderboard,
        start: Bookmark | None = None,
        *,
        own_page: bool = False,
    ) -> LeaderboardPage:
        await self._core.get(Crowns).note_visit(asker)
        if own_page:
            start = await self._db.read(start_near, asker, board, PAGE_LENGTH // 2)
        return await self._db.read(leaderboard_page, asker, board, start, PAGE_LENGTH)

    async def _void(self, number: int) -> float:
        """With the loop of the listener spelt out, to time each of its transactions."""
        self._void_steps = [await self._timed(self._core.get(Admin).void(self._order(), number))]
        await self._note_posted(number)
        more = True
        while more:
            began = perf_counter()
            more = await self._db.write(rerate_some)
            self._void_steps.append(perf_counter() - began)
        return sum(self._void_steps)

    async def _start(self, game: str, players: Sequence[Person]) -> Match:
        start = new_game(game, {"players": len(players)} if len(players) > 2 else {}).position
        terms = Terms(game, start.rules, start.options, STAKE, start.default_cap, 5 * MINUTE)
        hold = STAKE * (terms.cap or 1)
        for each in players:
            if (await self._db.read(balance_of, each, self._now)).spendable < hold:
                await self._core.get(Admin).grant(self._order(), each, hold)
        return await start_match(self._core, terms, players)

    async def _note_posted(self, number: int) -> None:
        """As the bot would. A deletion waits for the last boards of its member's games."""
        version = (await self._core.get(Matches).get(number)).stored.version
        for post in (await self._db.read(posts_of, number)).values():
            await self._db.write(note_post, post, version)

    def _order(self) -> AdminRequest:
        return AdminRequest(person(1), next(self._request_ids), "")

    def _asker(self, busiest: bool) -> Person:
        return self._busiest if busiest else self._someone_on(WEALTH)

    def _someone_on(self, board: Leaderboard) -> Person:
        """Another each time, so that SQLite's cache is no warmer than it would be."""
        lines = self._found.lines[board] or self._found.lines[WEALTH]
        return person(self._dice.choice(lines).member_id)
