"""Games, gifts, dailies, voids and deletions in any order, checked against a model at each step.

For a longer hunt, `LEDGER_HUNT=20` takes 20 other seeds, with longer runs and every check after
each step. `-s` shows how often each kind of thing happened.
"""

import asyncio
import os
from collections import Counter
from dataclasses import replace
from functools import wraps
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from bot.app import open_core
from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.features.admin.service import Admin
from bot.features.admin_log.model import AdminRequest
from bot.features.boards.model import Delivery
from bot.features.boards.store import note_post, posts_of
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.clocks.service import Deadlines
from bot.features.crowns.service import Crowns
from bot.features.matches.model.stored import MATCH_CHANGED, Terms, Venue
from bot.features.matches.service import Matches
from bot.features.members.model import Person
from bot.features.pings.store import forget_ping, note_ping, pings_of
from bot.features.privacy.service import Privacy
from bot.features.privacy.store import preview_deletion, stay
from bot.features.standings.store.ratings import rerate_some
from bot.features.turns.service import Turns
from tests.support.ledger_model import DAY
from tests.support.ledger_steps import SERVERS, STEPS, USERS, Run
from tests.support.sql import all_are_present
from tests.support.yard import EPOCH, Dice

pytestmark = pytest.mark.slow

HUNT = int(os.environ.get("LEDGER_HUNT", "0"))
DECKS, THOROUGH_EVERY = (5, 1) if HUNT else (2, 20)
TRIES = 4
DECK = list(Counter(STEPS).elements())

_KINDS = """
    blockade for 2; blockade played out; called off; came back; challenge cancelled; daily;
    daily, had; daily, had before a deletion; daily, repeated; deleted after a game;
    deleted at once; deletion cancelled; dropped out of a game that goes on; game with a stake;
    game with no stake; gift; gift, repeated; grant; grant, repeated;
    left a challenge, to be deleted; no longer idle; odd crown; race; race, with a loser;
    refused: account too new; refused: dailies off; refused: game over;
    refused: game with a leaver; refused: gift of held crowns; refused: gift of more than all;
    refused: gift out of range; refused: gift to a leaver; refused: gift to self;
    refused: gifts off; refused: grant out of range; refused: no room;
    refused: no room beside held crowns; refused: nothing stored; refused: second reversal;
    refused: stake forbidden since; refused: stake not covered; refused: stake spent since;
    refused: stake too high; refused: taking too much; refused: void of a challenge;
    refused: void of a void game; refused: void of another server's game; refused: wagers off;
    resigned; resigned early; restart; reversed; reversed, with a deleted player;
    reversed, with later games; reversed, with the winnings spent; sales for 2; sales for 3;
    sales for 4; sales played out; settings; settings, repeated; shared win;
    starting balance, once of age; taken back; timed out; timed out early; voided; went idle
"""
KINDS = {kind.strip() for kind in _KINDS.split(";")}
"""Each must have happened, or the test has stopped reaching it."""


def answered(call):
    @wraps(call)
    async def reason(*arguments):
        try:
            await call(*arguments)
        except NotAllowed as refused:
            return refused.reason
        return None

    return reason


async def no_thread(match):
    return None


class Driver:
    """Calls the services as the cogs do."""

    def __init__(self, path):
        self.path, self.now, self.dice = path, EPOCH, Dice()

    async def open(self):
        self.core = await open_core(self.path, lambda: self.now, self.dice, rate_limits=False)

    def person(self, server, name):
        guild_id, user_id = 10**17 + SERVERS.index(server), 2 * 10**17 + USERS.index(name)
        registered_at = EPOCH if name in ("cat", "dan") else EPOCH - 1000 * DAY
        return Person(guild_id, server, user_id, name, name, registered_at)

    def _id(self, server, name):
        return self.person(server, name).user_id

    async def settle(self):
        """What the listeners do once Discord has taken its messages."""
        for number in await self.core.db.read(
            Sql.column, "SELECT DISTINCT subject FROM events WHERE kind = ?", MATCH_CHANGED
        ):
            stored = (await self.core.get(Matches).get(number)).stored
            for post in (await self.core.db.read(posts_of, number)).values():
                await self.core.db.write(note_post, replace(post, turn=stored.turn), stored.version)
            for ping in await self.core.db.read(pings_of, number):
                sent = replace(ping, channel_id=number, message_id=1)
                await (
                    self.core.db.write(forget_ping, ping)
                    if ping.spent
                    else self.core.db.write(note_ping, sent)
                )
        await self.core.db.write(Sql.change, "DELETE FROM events")
        await self.core.get(Privacy).erase_due()

    async def wait(self, server, seconds):
        self.now += seconds
        all_are_present(self.path)

    async def restart(self, server):
        await self.core.aclose()
        await self.open()

    async def look(self, server, name):
        await self.core.get(Crowns).note_visit(self.person(server, name))

    @answered
    async def daily(self, server, name, request):
        await self.core.get(Crowns).daily(self.person(server, name), request)

    @answered
    async def give(self, server, name, to, crowns, request):
        by, to = self.person(server, name), self.person(server, to)
        await self.core.get(Crowns).give(by, to, crowns, request)

    @answered
    async def grant(self, server, admin, to, crowns, request):
        order = AdminRequest(self.person(server, admin), request, f"for {to}")
        await self.core.get(Admin).grant(order, self.person(server, to), crowns)

    @answered
    async def configure(self, server, admin, values, request):
        order = AdminRequest(self.person(server, admin), request, "")
        await self.core.get(Admin).change_settings(order, values)

    @answered
    async def void(self, server, admin, number, request):
        await self.core.get(Admin).void(
            AdminRequest(self.person(server, admin), request, ""), number
        )
        while await self.core.db.write(rerate_some):
            pass

    @answered
    async def challenge(self, server, name, opponent, offer, number):
        # A channel each, so that a member can have crowns held for several games.
        await self.core.get(Challenges).issue(
            Venue(number, threaded=False),
            Terms(offer.game, 1, offer.options, offer.stake, offer.cap, offer.clock),
            self.person(server, name),
            opponent and self.person(server, opponent),
        )

    @answered
    async def join(self, server, name, number):
        await self.core.get(Lobbies).join(number, self.person(server, name), no_thread)

    @answered
    async def cancel(self, server, name, number):
        await self.core.get(Lobbies).withdraw(number, self._id(server, name), leaving=False)

    @answered
    async def move(self, server, name, number, move):
        prompt = (await self.core.get(Matches).get(number)).stored.prompt
        await self.core.get(Turns).move(number, self._id(server, name), prompt, [move])

    @answered
    async def scatter(self, server, name, number):
        prompt = (await self.core.get(Matches).get(number)).stored.prompt
        await self.core.get(Turns).order(number, self._id(server, name), prompt, "scatter")

    @answered
    async def resign(self, server, name, number, margin):
        match, user_id = await self.core.get(Matches).get(number), self._id(server, name)
        cost = match.view().cost_of_resigning(match.acting_seat(user_id), match.wager)
        await self.core.get(Turns).resign(number, user_id, cost)

    @answered
    async def call_off(self, server, name, number):
        await self.core.get(Turns).call_off(number, self._id(server, name), agree=True)

    @answered
    async def time_out(self, server, by, number):
        match = await self.core.get(Matches).get(number)
        for _ in range(2 if by else 3):  # the nudge, the deadline, and the bot's own claim
            self.now = match.stored.countdown.wake_at
            match, _ = await self.core.get(Deadlines).wake(number)
            await self.settle()
        all_are_present(self.path)
        if by:
            await self.core.get(Deadlines).claim(number, self._id(server, by), match.stored.prompt)
        else:
            await self.core.get(Deadlines).end_overdue(match, Delivery.SHOWN)

    async def leave(self, server, name):
        if not await self.core.db.read(preview_deletion, person := self.person(server, name)):
            return "nothing_stored"
        if ties := await self.core.db.read(preview_deletion, person):
            await self.core.get(Privacy).leave(person, ties.digest)
        return await self.core.get(Privacy).erase_due()

    async def stay(self, server, name):
        return None if await self.core.db.write(stay, self.person(server, name)) else "too_late"


class Ledger(RuleBasedStateMachine):
    """One rule deals every kind of step from a deck.

    With a rule each, hypothesis would switch most kinds off in each run, and it takes them all
    together to reach the rare states.
    """

    def __init__(self, path, seed, runs):
        super().__init__()
        self.runner, self.driver, self.deck = asyncio.Runner(), Driver(path), ["too_young"]
        self.seed = seed
        self.runner.run(self.driver.open())
        self.run = Run(self.driver, THOROUGH_EVERY)
        runs.append(self.run)

    @rule(card=st.integers(0, 999), salt=st.integers(0, 2**32))
    def step(self, card, salt):
        # Hypothesis likes to repeat its numbers, so the run and the step are in the seed too.
        chance = Random(f"{salt} {self.seed} {self.run.steps}")
        self.deck = self.deck or chance.sample(DECK, len(DECK))
        self.runner.run(self.run.step(self.deck.pop(card % len(self.deck)), chance))

    def teardown(self):
        with self.runner:
            try:
                if self.run.steps and not self.run.failed:
                    self.runner.run(self.run.finish())
            finally:
                self.runner.run(self.driver.core.aclose())


def explore(folder, number):
    """Two runs from one seed. Returns how often each kind of thing happened."""
    runs, files = [], count()

    @seed(number)
    def machine():
        return Ledger(folder / f"{number}-{next(files)}.db", number, runs)

    how = settings(
        max_examples=2,
        stateful_step_count=1 + DECKS * len(DECK),
        # Shrinking would take minutes. A failure lists its calls instead.
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=how)
    return sum((run.happened + Counter(steps=run.steps) for run in runs), Counter())


@pytest.mark.parametrize("first", range(1, HUNT + 1) or [0])
def test_the_books_follow_the_model(tmp_path, first):
    happened = Counter()
    # What hypothesis draws depends on the constants in the code that is loaded. So that no
    # unrelated change fails this, a kind that was missed gets further seeds.
    for number in range(first * TRIES, (first + 1) * TRIES):
        happened += explore(tmp_path, number)
        if not (missed := KINDS - happened.keys()):
            break
    print(dict(sorted(happened.items())))
    assert not missed
