"""Random steps, each taken both by the bot and by the model.

They reach the bot through a door, which has a method for each call that the model has. A door's
method returns the reason for a refusal, or `None`.
"""

import asyncio
from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from itertools import count, permutations
from typing import NamedTuple

from bot.features.matches.service import Matches
from bot.games import Action, Ending, Roll, parse_action
from tests.support.ledger_checks import Checks
from tests.support.ledger_model import DAY, DEFAULTS, MOST, Refused, Server
from tests.support.purposeful import short_race

SERVERS = ("yard", "park")
USERS = ("ann", "bob", "cat", "dan", "eve")
ADMIN = "eve"
HOUR = 3600
# Only a game that is meant to run out of time has a clock short enough for that.
SHORT_CLOCK, LONG_CLOCK = 60, 3 * DAY
IN_THE_OPEN = ("blockade", "blockade", "blockade", "dice")
ANY_GAME = (*IN_THE_OPEN, "morra")

STEPS = {
    "start": 2,
    "offer": 2,
    "accept": 2,
    "resign": 5,
    "play_out": 3,
    "call_off": 1,
    "time_out": 2,
    "give": 4,
    "grant": 4,
    "daily": 3,
    "repeat": 2,
    "void": 4,
    "configure": 3,
    "leave": 2,
    "stay": 1,
    "look": 1,
    "wait": 4,
    "restart": 1,
    "race": 3,
}
"""With how many of each make a fair mix."""


class Offer(NamedTuple):
    game: str
    options: dict
    stake: int
    cap: int | None
    clock: int

    @property
    def seats(self):
        return self.options.get("players", 2)


class Run:
    def __init__(self, driver, thorough_every):
        """The audit, and reading boards that should not have changed, are the slow checks."""
        self.driver = driver
        self.thorough_every = thorough_every
        self.decks = {}
        self.checks = Checks(driver)
        self.models = {
            server: Server(driver.now, {u: driver.person(server, u).registered_at for u in USERS})
            for server in SERVERS
        }
        self.journal = []
        self.requests = count(1)
        self.carried_out = []
        self.steps = 0
        self.failed = False

    @property
    def model(self):
        return self.models[self.server]

    @property
    def happened(self):
        return sum((model.happened for model in self.models.values()), Counter())

    @contextmanager
    def _explained(self):
        try:
            yield
        except Exception as error:
            self.failed = True
            error.add_note("\n".join(["The calls so far:", *self.journal]))
            raise

    async def step(self, name, chance):
        # Mostly one server, so that its history gets deep.
        self.chance, self.server = chance, chance.choices(SERVERS, (3, 1))[0]
        self.steps += 1
        self.journal.append(f"{self.steps}. {name}, in the {self.server}")
        with self._explained():
            await getattr(self, name)()
            await self._check(thorough=self.steps % self.thorough_every == 0)

    async def _check(self, *, thorough):
        self.checks.file(self.models)
        for server in SERVERS if thorough else [self.server]:
            model, asker = self.models[server], self._user()
            await self.checks.members(server, model)
            await self.checks.boards(server, model, asker, changed_only=not thorough)
        if thorough:
            await self.checks.audit()

    async def finish(self):
        with self._explained():
            await self._check(thorough=True)
            await self.checks.rerating_changes_nothing()

    # Calls: a method's name, then its arguments

    async def _send(self, call):
        self.journal.append(f"    {call}")
        return await getattr(self.driver, call[0])(self.server, *call[1:])

    async def _settle(self):
        await self.driver.settle()
        self.model.erase_due()

    async def do(self, *call):
        """Whether it was carried out."""
        refused, due = await self._send(call), _refusal(self.model, call)
        assert bool(refused) == bool(due), f"the bot says {refused}, the model {due}"
        await self._settle()
        return not due

    async def together(self, calls):
        """What comes of calls made at once must be what comes of them in some order."""
        refused = [bool(each) for each in await asyncio.gather(*map(self._send, calls))]
        await self.driver.settle()
        statements = {name: await self.checks.statement(self.server, name) for name in USERS}
        # Two orders can move the same crowns and yet put different players out of a lobby.
        lobbies = {number: await self._joined(number) for number in self.model.numbers("open")}
        answered = [*zip(calls, refused, strict=True), (("erase_due",), False)]
        for order in permutations(answered):
            model = deepcopy(self.model)
            if all(bool(_refusal(model, call)) == was for call, was in order):
                model.erase_due()
                due = {name: member.statement for name, member in model.members.items()}
                seated = all(model.games[n].still_in == lobbies[n] for n in model.numbers("open"))
                if seated and statements == {name: due.get(name, []) for name in USERS}:
                    self.models[self.server] = model
                    model.note("race, with a loser" if any(refused) else "race")
                    return
        raise AssertionError(f"no order explains the refusals {refused} and {statements}")

    async def _joined(self, number):
        entrants = (await self.driver.core.get(Matches).get(number)).stored.entrants
        return [each.member.name for each in entrants if each.joined]

    def _sometimes(self, often):
        return self.chance.random() < often

    def _deal(self, deck, cards):
        """A choice that comes round to each card, so that a short run misses no rare one."""
        if not self.decks.get(deck):
            self.decks[deck] = self.chance.sample(range(len(cards)), len(cards))
        return cards[self.decks[deck].pop()]

    def _user(self):
        return self.chance.choice(USERS)

    def _other(self, name):
        return self.chance.choice([each for each in USERS if each != name])

    def _leavers(self):
        return [name for name, member in self.model.members.items() if member.leaving]

    # Crowns

    def _gift(self, name, crowns=None, to=None):
        crowns = max(1, self.model.spendable(name)) if crowns is None else crowns
        return "give", name, to or self._other(name), crowns, next(self.requests)

    async def _request(self, *call):
        if await self.do(*call) and call[-1] in self.model.requests:
            self.carried_out.append((self.server, call))

    async def give(self):
        name = max(self.chance.sample(USERS, 2), key=self.model.held)
        has = self.model.spendable(name)
        wrong = self.chance.choice([0, -5, MOST + 1])
        amounts = [1, 7, 50, has // 3 + 1, has, has + 1, has + self.model.held(name) + 1, wrong]
        to = self._deal("receiver", [name, *[None] * 6])
        await self._request(*self._gift(name, self._deal("gift", amounts), to))

    async def grant(self):
        to = max(self.chance.sample(USERS, 2), key=self.model.held)
        if self._deal("fill up", [True, False, False, False]):
            await self._fill_up()
        has = self.model.spendable(to)
        room = MOST - has - self.model.held(to)
        wrong = self.chance.choice([0, MOST + 1, -MOST - 1])
        crowns = self._deal("grant", [300, -20, -has, -has - 1, room, room + 1, wrong])
        await self._request("grant", ADMIN, to, crowns, next(self.requests))

    async def _fill_up(self):
        """Held crowns count toward the limit, and winnings are paid past it."""
        if number := await self.start(seats=2, stake=1):
            to = self.model.games[number].still_in[0]
            room = MOST - self.model.spendable(to) - self.model.held(to)
            for crowns in (room + 1, room):
                await self._request("grant", ADMIN, to, crowns, next(self.requests))

    async def daily(self):
        # Those who have had one are the likeliest to be paid twice.
        name = self.chance.choice([self._user(), *list(self.model.last_daily)[-1:]])
        await self._request("daily", name, next(self.requests))

    async def repeat(self):
        """Earlier requests come again. Their answers go to nobody, so only the books tell."""
        earlier = [call for server, call in self.carried_out if server == self.server]
        self.chance.shuffle(earlier)
        for call in {call[0]: call for call in earlier}.values():  # one of each kind
            await self._send(call)
            _refusal(self.model, call)
            await self._settle()

    async def _set(self, **values):
        await self._request("configure", ADMIN, values, next(self.requests))

    async def configure(self):
        """Change a setting, and try what it bears on."""
        youngest = (self.driver.now - max(self.model.registered_at.values())) // DAY
        changes = [
            ({"starting_balance": self.chance.choice([0, 250]), "daily_amount": 35}, self.daily),
            ({"daily_amount": 0}, self.daily),
            ({"gifts": False}, self.give),
            ({"least_account_age": min(youngest + 1, 3650)}, self._daily_of_the_youngest),
            ({"highest_stake": 2}, self._high_stake),
            ({"wagers": False}, self._high_stake),
        ]
        values, affected = self._deal("settings", changes)
        earlier = affected == self._high_stake and await self.offer(stake=3)
        await self._set(**DEFAULTS | values)
        await affected()
        if earlier:
            await self._fill(earlier)
        # Mostly back again, or much of the run would be refused.
        if self._sometimes(0.7):
            await self._set(**DEFAULTS)

    async def _daily_of_the_youngest(self):
        name = max(USERS, key=self.model.registered_at.get)
        await self.do("look", name)
        await self._request("daily", name, next(self.requests))

    async def _high_stake(self):
        await self.offer(stake=3)

    async def too_young(self):
        """For a run's first step: an account is opened before its starting balance is due."""
        await self._set(least_account_age=1)
        await self._daily_of_the_youngest()
        await self._set(starting_balance=250, least_account_age=0)

    # Games

    async def _match(self, number):
        return await self.driver.core.get(Matches).get(number)

    async def offer(self, players=None, clock=LONG_CLOCK, kinds=ANY_GAME, stake=None):
        """Returns the challenge's number, unless it is refused."""
        pick = self.chance.choice
        seats = len(players) if players else pick([2, 2, 3, 4])
        players = players or self.chance.sample(USERS, seats)
        kind = pick([each for each in kinds if seats == 2 or each != "blockade"])
        if kind == "blockade":
            game, options, cap = "blockade", {"long": 10, "short": 7}, pick([1, 5, 50])
        else:
            game, options, cap = "sales", {"players": seats, "moves": kind, "trail": True}, None
        stake = await self._stake(players, cap or 1, stake)
        opponent = players[1] if seats == 2 and self._sometimes(0.6) else None
        number = 1 + sum(len(model.games) for model in self.models.values())
        offer = Offer(game, options, stake, cap, clock)
        return number if await self.do("challenge", players[0], opponent, offer, number) else None

    async def _stake(self, players, cap, asked):
        wanted = self._deal("stake", [0, 0, 3, 5, 15, 101, 333, 1000]) if asked is None else asked
        # Paupers would take the stake out of most games.
        for name in players:
            if wanted and self.model.spendable(name) < cap:
                await self._request("grant", ADMIN, name, 400, next(self.requests))
        if asked is not None:
            return asked
        most = min(map(self.model.spendable, players)) // cap
        return min(most, wanted) + (wanted >= most and self._sometimes(0.25))

    def _joining(self, number):
        game = self.model.games[number]
        free = [game.invited.name] if game.invited else USERS
        return "join", self.chance.choice([n for n in free if n not in game.still_in]), number

    async def accept(self):
        meanwhile = self._deal("accept", ["nothing", "nothing", "cancelled", "spent", "spent"])
        if not (number := await self._challenge(staked=meanwhile == "spent")):
            return
        game = self.model.games[number]
        if meanwhile == "cancelled":
            await self.do("cancel", game.players[0].name, number)
            return
        if meanwhile == "spent":
            await self.do(*self._gift(self.chance.choice(game.still_in)))
        await self._fill(number)

    async def _fill(self, number):
        game = self.model.games[number]
        for _ in range(game.seats - len(game.players)):
            await self.do(*self._joining(number))

    async def _challenge(self, *, staked):
        waiting = [n for n in self.model.numbers("open") if self.model.games[n].stake or not staked]
        return self.chance.choice(waiting) if waiting else await self.offer()

    async def start(self, clock=LONG_CLOCK, kinds=ANY_GAME, seats=None, stake=None):
        """Returns the game's number, unless it is refused."""
        staying = [name for name in USERS if name not in self._leavers()]
        seats = min(seats or self._deal("seats", [2, 2, 2, 3, 3, 4]), len(staying))
        if seats < 2:
            return None
        self.chance.shuffle(staying)
        if not (number := await self.offer(staying[:seats], clock, kinds, stake)):
            return None
        for name in staying[1:seats]:
            if not await self.do("join", name, number):
                await self.do("cancel", staying[0], number)
                return None
        if self._deal("spend the stake", [True, False, False, False]):
            await self.do(*self._gift(staying[0], self.model.spendable(staying[0]) + 1))
        return number

    async def _running(self, kinds=ANY_GAME):
        running = [
            number
            for number in self.model.numbers("running")
            if "morra" in kinds or not (await self._match(number)).view().has_secrets
        ]
        return self.chance.choice(running) if running else await self.start(kinds=kinds)

    async def _play(self, number, actions):
        actions, match = list(map(parse_action, actions)), await self._match(number)
        self.driver.dice.rolls += [a.move.pips for a in actions if isinstance(a.move, Roll)]
        for action in actions:
            if action.seat:
                call = "move", _name(match, action.seat), number, action.move
                assert not await self._send(call)

    async def _open(self, number):
        """Play until giving up counts."""
        game, match = self.model.games[number], await self._match(number)
        if game.kind == "blockade" and not game.under_way:
            await self._play(number, short_race(match.game.position, self.chance)[:4])
        elif not game.under_way:
            for name in game.still_in:
                assert not await self._send(("scatter", name, number))
        game.under_way = True
        await self._settle()

    async def _resignation(self, number, name=None):
        name = name or self.chance.choice(self.model.games[number].still_in)
        match = await self._match(number)
        seat = match.seat_of(self.driver.person(self.server, name).user_id)
        outcome = match.game.play(Action(seat, Ending.RESIGN)).outcome
        return "resign", name, number, outcome and outcome.margin

    async def resign(self):
        if number := await self._running():
            if self._deal("resign late", [True, True, False]):
                await self._open(number)
            name = self.chance.choice(self.model.games[number].still_in)
            if self._deal("last game", [True, False, False, False]) and name not in self._leavers():
                await self.do("leave", name)
            await self.do(*await self._resignation(number, name))

    async def _win(self):
        if number := await self._running():
            await self._open(number)
            while self.model.games[number].state == "running":
                await self.do(*await self._resignation(number))
        return number

    async def play_out(self):
        games = [
            lambda: self._running(IN_THE_OPEN),
            lambda: self.start(kinds=["blockade"], seats=2),
            lambda: self.start(kinds=["dice"], seats=3, stake=1),  # an odd pot, for two to share
        ]
        if not (number := await self._deal("play out", games)()):
            return
        await self._open(number)
        before = await self._match(number)
        position = before.game.position
        ending = short_race if position.game == "blockade" else _short_trail
        await self._play(number, ending(position, self.chance))
        outcome = (await self._match(number)).game.outcome
        # By now a winner's name may have been deleted.
        self.model.played_out(number, [_name(before, s) for s in outcome.winners], outcome.margin)
        await self._settle()

    async def call_off(self):
        if number := await self._running():
            for name in self.model.games[number].still_in:
                assert not await self._send(("call_off", name, number))
            self.model.call_off(number)
            await self._settle()

    async def time_out(self):
        if not (number := await self.start(SHORT_CLOCK, IN_THE_OPEN)):
            return
        game = self.model.games[number]
        if self._deal("time out late", [True, False]):
            await self._open(number)
        while game.state == "running":
            match = await self._match(number)
            late = _name(match, *match.game.position.waiting)
            *_, margin = await self._resignation(number, late)
            # If none of the others claims, the bot does.
            by = self.chance.choice([None, next(n for n in game.still_in if n != late)])
            before = self.driver.now
            assert not await self._send(("time_out", by, number))
            for model in self.models.values():
                model.wait(self.driver.now - before)
            self.model.resign(late, number, margin, how="timed out")
            await self._settle()

    async def void(self):
        numbers = self.model.numbers(self._deal("void", ["running", "over", "over"]))
        if not (number := self.chance.choice(numbers) if numbers else await self._win()):
            return
        game = self.model.games[number]
        if game.state == "over":
            winner, player = game.winners[0], self.chance.choice(game.players)
            meanwhile = self._deal("reversal", ["nothing", "spent", "spent", "deleted"])
            if meanwhile == "spent" and not winner.gone:
                await self.do(*self._gift(winner.name, max(1, winner.spendable - 1)))
            if meanwhile == "deleted" and not (player.gone or player.leaving):
                await self.do("leave", player.name)
        await self.do("void", ADMIN, number, next(self.requests))
        elsewhere = [n for m in self.models.values() if m is not self.model for n in m.games]
        unstarted = self.model.numbers("open", "closed")
        done = self.model.numbers("reversed"), self.model.numbers("void")
        if wrong := self._deal("wrong void", [*done, unstarted, elsewhere]):
            await self.do("void", ADMIN, self.chance.choice(wrong), next(self.requests))

    # Members, and time

    async def leave(self):
        if (name := self._user()) in self._leavers():
            return
        claims_twice = self._deal("leave", [True, False])
        if not claims_twice:
            await self.offer([name, self._other(name)], stake=0)
        if claims_twice:
            await self.do("daily", name, next(self.requests))
        await self.do("leave", name)
        if claims_twice:
            await self.do("daily", name, next(self.requests))
        elif name not in self.model.members:
            await self.do("look", name)  # which must store nothing
            await self.do("leave", name)

    async def stay(self):
        if not self._leavers() and (number := await self._running()):
            await self.do("leave", self.chance.choice(self.model.games[number].players).name)
        if self._leavers():
            name = self.chance.choice(self._leavers())
            await self.do(*self._gift(self._other(name), 1, name))
            await self.offer([name, self._other(name)], stake=0)
            await self.do("stay", name)

    async def look(self):
        await self.do("look", self._user())

    async def wait(self):
        seen = [each.seen_at for each in self.model.members.values() if each.seen_at]
        # To the second, since that is where a day or 90 of them would be miscounted.
        midnight = DAY - self.driver.now % DAY
        idle = self.chance.choice(seen or [0]) + 90 * DAY - self.driver.now
        spans = [HOUR, 5 * HOUR, midnight - 1, midnight, 3 * DAY, idle - 1, idle, 91 * DAY]
        seconds = max(1, self._deal("wait", spans))
        await self._send(("wait", seconds))
        for model in self.models.values():
            model.wait(seconds)

    async def restart(self):
        await self._send(("restart",))
        self.model.note("restart")

    async def race(self):
        """Calls that compete for one member's crowns, or for one game."""
        pick, name, calls = self.chance.choice, self._user(), []
        about = self._deal("race", ["dailies", "gifts", "deletion", "challenge", "game", "game"])
        if about == "dailies":
            calls = [("daily", name, next(self.requests)) for _ in range(3)]
        elif about == "gifts":
            take_all = "grant", ADMIN, name, -self.model.spendable(name), next(self.requests)
            calls = [self._gift(name), self._gift(name), take_all]
        elif about == "deletion" and name in self.model.members and name not in self._leavers():
            calls = [("leave", name), self._gift(name), self._gift(self._other(name), 9, name)]
        elif about == "challenge" and (number := await self._challenge(staked=True)):
            joining = self._joining(number)
            calls = [joining, self._gift(pick([joining[1], *self.model.games[number].still_in]))]
        elif about == "game" and (number := await self._running()):
            await self._open(number)
            voids = [("void", ADMIN, number, next(self.requests)) for _ in range(2)]
            players = self.model.games[number].still_in[:2]
            resignations = [await self._resignation(number, each) for each in players]
            calls = self.chance.sample([*voids, *resignations, self._gift(players[0])], 3)
        if calls:
            await self.together(self.chance.sample(calls, len(calls)))


def _refusal(model, call):
    try:
        getattr(model, call[0])(*call[1:])
    except Refused as refused:
        return str(refused)
    return None


def _name(match, seat):
    return match.stored.seats[seat - 1].member.name


def _short_trail(start, chance):
    """With trail, random play soon leaves everyone stuck. A win for two is preferred."""
    games = []
    for _ in range(10):
        position, actions = start, []
        while not position.outcome:
            if not (action := position.chance(chance)):
                (seat,) = position.waiting
                action = Action(seat, chance.choice(position.legal(seat)))
            position, actions = position.play(action), [*actions, str(action)]
        if len(position.outcome.winners) == 2:
            return actions
        games.append(actions)
    return min(games, key=len)
