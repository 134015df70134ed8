"""What one server's crowns and standings ought to be, worked out the slow and plain way.

Of the bot it borrows only the arithmetic of one game's ratings. Users are their names.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.features.standings.model import Contender, Rating, Result, rate

DAY = 86400
A_MONDAY = 4 * DAY
MOST = 10**9
DEFAULTS = {
    "starting_balance": 1000,
    "daily_amount": 100,
    "highest_stake": 1000,
    "wagers": True,
    "gifts": True,
    "least_account_age": 0,
}


class Refused(Exception):
    pass


@dataclass(eq=False)
class Member:
    """From when a user is first stored until they are deleted. Coming back makes another."""

    name: str
    has_account: bool = False
    seen_at: int | None = None
    leaving: bool = False
    waited: bool = False
    gone: bool = False
    statement: list = field(default_factory=list)
    earlier: Counter = field(default_factory=Counter)
    """By day, the rated games that the user played before a deletion on that day."""

    @property
    def spendable(self):
        return sum(crowns for _, crowns in self.statement)

    def book(self, reason, crowns):
        if crowns:
            self.statement.append((reason, crowns))


@dataclass(eq=False)
class Game:
    kind: str
    seats: int
    stake: int
    cap: int | None
    players: list
    invited: Member | None = None
    state: str = "open"
    under_way: bool = False
    """Past its opening, so that giving up counts."""
    out: list = field(default_factory=list)
    winners: list = field(default_factory=list)
    gains: dict = field(default_factory=dict)
    ended_at: int = 0

    @property
    def hold(self):
        return self.stake * (self.cap or 1)

    @property
    def still_in(self):
        return [each.name for each in self.players if each not in self.out]

    def result(self, member):
        if member not in self.winners:
            return Result.LOST
        return Result.WON if len(self.winners) == 1 else Result.SHARED


@dataclass
class Line:
    """On a leaderboard."""

    score: int = 0
    wins: int = 0
    shared: int = 0
    losses: int = 0
    streak: int = 0
    best_streak: int = 0
    biggest_win: int = 0

    def merit(self, *, rated):
        return not rated or self.wins + self.shared + self.losses >= 5, self.score

    def count(self, result, crowns):
        self.wins += result is Result.WON
        self.shared += result is Result.SHARED
        self.losses += result is Result.LOST
        self.streak = 0 if result is Result.LOST else self.streak + (result is Result.WON)
        self.best_streak = max(self.best_streak, self.streak)
        self.biggest_win = max(self.biggest_win, crowns)


class Server:
    def __init__(self, now, registered_at):
        self.now = now
        self.registered_at = registered_at
        self.settings = dict(DEFAULTS)
        self.members = {}
        self.games = {}
        self.counted = []
        """The games that are rated, in the order that they ended."""
        self.requests = set()
        # These outlast a deletion.
        self.earlier = defaultdict(Counter)
        self.welcomed, self.last_daily, self.deleted = set(), {}, set()
        self.happened = Counter()

    def note(self, kind, when=True):
        if when:
            self.happened[kind] += 1

    def refuse(self, why, when=True):
        if when:
            self.note(f"refused: {why}")
            raise Refused(why)

    # Members

    def too_new(self, name):
        return self.now - self.registered_at[name] < self.settings["least_account_age"] * DAY

    def paid(self, name):
        return self.members[name].spendable if name in self.members else 0

    def spendable(self, name):
        """With a starting balance that is due."""
        due = name not in self.welcomed and not self.too_new(name)
        return self.paid(name) + due * self.settings["starting_balance"]

    def held(self, name):
        return sum(game.hold for game in self._running(self.members.get(name)))

    def numbers(self, *states):
        return [number for number, game in self.games.items() if game.state in states]

    def _running(self, member):
        return [g for g in self.games.values() if g.state == "running" and member in g.players]

    def _leaving(self, name):
        return name in self.members and self.members[name].leaving

    def _idle(self, member):
        away = member.seen_at is None or self.now - member.seen_at >= 90 * DAY
        return away and not self._running(member)

    def _store(self, name):
        if name not in self.members:
            self.note("came back", name in self.deleted)
            self.members[name] = Member(name, earlier=self.earlier[name].copy())
        return self.members[name]

    def _meet(self, name, *, acting):
        member = self._store(name)
        if acting or not (member.has_account or name in self.welcomed):
            self.note("no longer idle", member.seen_at and self._idle(member))
            member.seen_at = self.now
        if name not in self.welcomed and not self.too_new(name):
            self.note("starting balance, once of age", member.has_account)
            self.welcomed.add(name)
            member.book("start", self.settings["starting_balance"])
        member.has_account = True
        return member

    def look(self, name):
        if name in self.members or name not in self.deleted:
            self._meet(name, acting=True)

    def wait(self, seconds):
        active = [each for each in self.members.values() if not self._idle(each)]
        self.now += seconds
        self.note("went idle", any(map(self._idle, active)))

    # Crowns

    def _repeated(self, request, kind):
        self.note(f"{kind}, repeated", request in self.requests)
        return request in self.requests

    def _check_room(self, name, crowns):
        after = self.spendable(name) + crowns
        self.refuse("no room", after > MOST)
        self.refuse("no room beside held crowns", after + self.held(name) > MOST)

    def daily(self, name, request):
        self.refuse("dailies off", not self.settings["daily_amount"])
        self.refuse("account too new", self.too_new(name))
        member, today = self._meet(name, acting=True), self.now // DAY
        if self._repeated(request, "daily"):
            return
        if self.last_daily.get(name) == today:
            paid_before_deletion = all(reason != "daily" for reason, _ in member.statement)
            self.note("daily, had before a deletion" if paid_before_deletion else "daily, had")
            return
        self.requests.add(request)
        self.last_daily[name] = today
        member.book("daily", self.settings["daily_amount"])
        self.note("daily")

    def give(self, name, to, crowns, request):
        self.refuse("gifts off", not self.settings["gifts"])
        self.refuse("gift to self", name == to)
        self.refuse("gift out of range", not 0 < crowns <= MOST)
        if self._repeated(request, "gift"):
            return
        self.refuse("gift to a leaver", self._leaving(to))
        self.refuse("gift of more than all", crowns > self.spendable(name) + self.held(name))
        self.refuse("gift of held crowns", crowns > self.spendable(name))
        self._check_room(to, crowns)
        giver, receiver = self._meet(name, acting=True), self._meet(to, acting=False)
        self.requests.add(request)
        giver.book("gift", -crowns)
        receiver.book("gift", crowns)
        self.note("gift")

    # Admins

    def grant(self, admin, to, crowns, request):
        self.refuse("grant out of range", not 0 < abs(crowns) <= MOST)
        if self._repeated(request, "grant"):
            return
        self.refuse("taking too much", -crowns > self.spendable(to))
        if crowns > 0:
            self._check_room(to, crowns)
        self._meet(to, acting=False).book("grant" if crowns > 0 else "take_back", crowns)
        self._store(admin)
        self.requests.add(request)
        self.note("grant" if crowns > 0 else "taken back")

    def configure(self, admin, values, request):
        if not self._repeated(request, "settings") and self.settings | values != self.settings:
            self.settings |= values
            self._store(admin)
            self.requests.add(request)
            self.note("settings")

    def void(self, admin, number, request):
        game = self.games.get(number)
        self.refuse("void of another server's game", not game)
        self.refuse("void of a challenge", game.state in ("open", "closed"))
        self.refuse("void of a void game", game.state == "void")
        self.refuse("second reversal", game.state == "reversed")
        self._store(admin)
        if game.state == "running":
            self._end(game, "voided")
            return
        later = self.counted[self.counted.index(game) + 1 :]
        self.note("reversed")
        self.note("reversed, with later games", any(g.kind == game.kind for g in later))
        self.note("reversed, with a deleted player", any(each.gone for each in game.players))
        self.counted.remove(game)
        game.state = "reversed"
        for member, gain in game.gains.items():
            if gain > 0:
                self.note("reversed, with the winnings spent", member.spendable < gain)
                member.book("unwon", -min(gain, member.spendable))
            elif not member.gone:
                member.book("unlost", -gain)

    # Games

    def _highest_stake(self):
        return self.settings["highest_stake"] if self.settings["wagers"] else 0

    def _check_fit(self, members, hold):
        self.refuse("game with a leaver", any(each.leaving for each in members))
        self.refuse("stake not covered", any(each.spendable < hold for each in members))

    def challenge(self, name, opponent, terms, number):
        self.refuse("wagers off", terms.stake and not self.settings["wagers"])
        self.refuse("stake too high", terms.stake > self._highest_stake())
        host = self._meet(name, acting=True)
        game = Game(terms.game, terms.seats, terms.stake, terms.cap, [host])
        self._check_fit([host], game.hold)
        if opponent:  # who is not stored for a challenge that is refused
            self.refuse("game with a leaver", self._leaving(opponent))
            self.refuse("stake not covered", self.spendable(opponent) < game.hold)
            game.invited = self._meet(opponent, acting=False)
        self.games[number] = game

    def join(self, name, number):
        game = self.games[number]
        member = self._meet(name, acting=True)
        players = [*game.players, member]
        if len(players) < game.seats:
            self._check_fit([member], game.hold)
            game.players = players
            return
        self.refuse("stake forbidden since", game.stake > self._highest_stake())
        self._check_fit(players, 0)
        poorest = min(players, key=lambda each: each.spendable)
        if poorest.spendable < game.hold:
            if poorest not in (players[0], member):  # the lobby goes on without them
                self._check_fit([member], game.hold)
                game.players = [each for each in players if each is not poorest]
            self.refuse("stake spent since" if poorest is not member else "stake not covered")
        game.players, game.state = players, "running"
        # With a stake, the things of three or four players are laid for them.
        game.under_way = game.stake > 0 and game.seats > 2
        for each in players:
            each.book("hold", -game.hold)
        self.note(f"{game.kind} for {game.seats}")
        self.note("game with a stake" if game.stake else "game with no stake")

    def cancel(self, name, number):
        self.games[number].state = "closed"
        self.note("challenge cancelled")

    def resign(self, name, number, margin, how="resigned"):
        """`margin` is what the rules of Blockade would make it."""
        game = self.games[number]
        self.refuse("game over", game.state != "running" or name not in game.still_in)
        game.out.append(self.members[name])
        if not game.under_way:
            self._end(game, f"{how} early")
        elif len(game.still_in) == 1:
            self._end(game, how, game.still_in, margin)
        else:
            self.note("dropped out of a game that goes on")

    def call_off(self, number):
        self._end(self.games[number], "called off")

    def played_out(self, number, winners, margin):
        """The winners are in seat order."""
        game = self.games[number]
        self._end(game, f"{game.kind} played out", winners, margin)
        self.note("shared win", len(winners) > 1)
        self.note("odd crown", game.stake * game.seats % len(winners))

    def _end(self, game, how, winners=(), margin=None):
        self.note(how)
        game.state, game.ended_at = "over" if winners else "void", self.now
        game.winners = [self.members[name] for name in winners]
        game.gains = dict.fromkeys(game.players, 0)
        if winners:
            each_pays = game.stake * (min(margin, game.cap) if game.cap else 1)
            share, odd = divmod(each_pays * len(game.players), len(winners))
            for member in game.players:
                game.gains[member] = share * (member in game.winners) - each_pays
            game.gains[game.winners[0]] += odd
            self.counted.append(game)
        for member, gain in game.gains.items():
            member.book("refund", game.hold + min(gain, 0))
            member.book("winnings", max(gain, 0))
            member.seen_at = self.now

    # Deletion

    def leave(self, name):
        self.refuse("nothing stored", name not in self.members)
        member = self.members[name]
        member.leaving = True
        for game in map(self.games.get, self.numbers("open")):
            if member is game.invited or member in game.players:
                game.players = [each for each in game.players if each is not member]
                if game.seats == 2 or not game.players:
                    game.state = "closed"
                self.note("left a challenge, to be deleted")
        member.waited = bool(self._running(member))

    def stay(self, name):
        self.members[name].leaving = False
        self.note("deletion cancelled")

    def erase_due(self):
        for member in list(self.members.values()):
            if member.leaving and not self._running(member):
                self.note("deleted after a game" if member.waited else "deleted at once")
                member.book("farewell", -member.spendable)
                member.gone = True
                today = self.now // DAY
                self.earlier[member.name][today] += sum(
                    member in game.players and game.ended_at // DAY == today
                    for game in self.counted
                )
                self.deleted.add(member.name)
                del self.members[member.name]

    # Standings

    def boards(self):
        """By (board, whether it is this week's), each listed member's line."""
        lines = defaultdict(lambda: defaultdict(Line))
        ratings, meetings = defaultdict(Rating), defaultdict(Counter)
        for game in self.counted:
            day = game.ended_at // DAY
            met = [meetings[each, game.kind, day] for each in game.players]
            changes = rate(
                [
                    Contender(
                        id(each),
                        game.result(each),
                        ratings[each, game.kind],
                        own,
                        each.earlier[day],
                    )
                    for each, own in zip(game.players, met, strict=True)
                ]
            )
            this_week = _week(game.ended_at) == _week(self.now)
            for member, change, own in zip(game.players, changes, met, strict=True):
                own.update(map(id, game.players))
                ratings[member, game.kind] = change.after
                result, crowns = game.result(member), game.gains[member]
                lines[game.kind, False][member].count(result, crowns)
                lines[game.kind, False][member].score = change.after.points
                for board, gain in ((game.kind, change.gain), ("crowns", crowns)):
                    if this_week and (game.stake or board != "crowns"):
                        lines[board, True][member].count(result, crowns)
                        lines[board, True][member].score += gain
        for name, member in self.members.items():
            if member.has_account:
                lines["crowns", False][member].score = member.spendable + self.held(name)
        return {
            (board, weekly): {
                member.name: line
                for member, line in lines[board, weekly].items()
                if not member.gone and (weekly or not self._idle(member))
            }
            for board in ("blockade", "sales", "crowns")
            for weekly in (False, True)
        }


def _week(at):
    return (at - A_MONDAY) // (7 * DAY)
