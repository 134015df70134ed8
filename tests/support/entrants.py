"""Members who hold, enter, play and desert tournaments at random, while things go wrong."""

from collections import Counter
from random import Random

from bot.core.calendar import DAY, HOUR, MINUTE
from bot.features.tournaments.cog.updater import REDRAW
from bot.features.tournaments.model.tournament import Format, State
from tests.support.idlers import GAMES, ROUTES

CLOCKS = ["1 minute", "5 minutes", "5 min + 5 s", "1 hour", "1 day"]
WAITS = {10: 8, 2 * MINUTE: 6, 6 * MINUTE: 3, 2 * HOUR: 0.4, DAY: 0.1}
"""The longest of each kind, and how often it is chosen."""
LONGEST_DOWNTIME_AFTER_A_KILL = 30
"""A board whose sending was never noted is sent again once Discord has forgotten its nonce."""
MOST_UNFINISHED = 2


class Entrants:
    def __init__(self, hall, seed):
        self._hall, self._yard, self._dice = hall, hall.yard, Random(seed)
        self._wire, self._witness = hall.wire, hall.witness
        hall.members |= {each.id: each for each in map(hall.yard.member, ("fay", "gus", "hal"))}
        self._members = list(hall.members.values())
        self.diary = []

    async def step(self):
        hall, unfinished, dice = self._hall, self._witness.unfinished, self._dice
        to_start = [each for each in unfinished if each.state is State.OPEN]
        likings = {
            self._create: 8 * max(0, MOST_UNFINISHED - len(unfinished)),
            self._start: 10 * bool(to_start),
            self._join: 2 * bool(unfinished)
            + 5 * any(t.round and t.takes_entries for t in unfinished),
            self._leave: 1.5 * bool(unfinished),
            self._cancel: 0.4 * bool(unfinished),
            self._play: 24 * bool(hall.games),
            self._void: 1.5 * bool(self._witness.matches),
            self._reverse: 4 * bool(self._played_this_round()),
            self._delete_data: 1.2,
            self._end_the_season: 0.5,
            self._delete_a_message: 0.7 * bool(unfinished),
            self._lose_a_thread: 1.2 * bool(self._yard.channel.threads),
            self._wait: 4,
            self._restart: 1.5,
            self._fail_requests: 2,
            self._lose_a_receipt: 1,
            self._calm_down: 0.5,
        }
        if dice.random() < 0.25:
            self._wire.kill_after(dice.randint(1, 20))
        act = self._one_of(likings)
        self.diary.append(f"{self._wire.now}: {act.__name__}")
        await act()
        await hall.wait(0)
        self._wire.spare()
        self._witness.check()
        if self._wire.killed_at:
            self.diary.append(f"killed at {self._wire.killed_at}")
            self._witness.met["kill"] += 1
            await hall.watch(self._wire.restart(dice.randint(0, LONGEST_DOWNTIME_AFTER_A_KILL)))

    async def go_away(self):
        """Nobody plays again. A weekly one would go on for ever, so an admin cancels those."""
        await self._calm_down()
        for each in self._witness.unfinished:
            if each.plan.weekly:
                await self._hall.slash(self._yard.eve, "tournament cancel", tournament=each.id)
        for _ in range(20):
            await self._hall.wait(DAY)

    def _one_of(self, likings):
        return self._dice.choices(list(likings), list(likings.values()))[0]

    def _any_tournament(self):
        return self._dice.choice(self._witness.unfinished)

    async def _create(self):
        dice = self._dice
        held = Counter(
            (each.plan.terms.game, each.plan.format)
            for each in self._witness.tournaments.values()
            if not each.has_ended or any(player.paid for player in each.players.values())
        )
        kinds = [(game, options, form) for game, options in GAMES for form in Format]
        game, options, form = min(kinds, key=lambda each: (held[each[::2]], dice.random()))
        terms = {
            "format": form.value,
            "clock": dice.choice(CLOCKS),
            "entry": dice.choice([0, 7, 10, 10]),
            "prize": dice.choice([0, 55, 55]),
            "pause": dice.choice([0, 0, 30]),
            "starts_in": dice.choice([1, 15, 15]),
            "weekly": dice.random() < 0.15,
        }
        await self._hall.slash(self._yard.eve, "tournament create", game=game, **options, **terms)
        if self._witness.unfinished:
            await self._fill(self._witness.unfinished[-1])
        if terms["starts_in"] == 1:
            await self._wait(MINUTE)

    async def _fill(self, tournament):
        for member in self._dice.sample(self._members, self._dice.choice([2, 3, 4, 4, 4, 4, 5])):
            await self._hall.tap(member, "Join", tournament)

    async def _start(self):
        tournament = self._dice.choice([t for t in self._witness.unfinished if not t.round])
        if len(tournament.players) < 4:
            await self._fill(tournament)
        await self._hall.tap(self._yard.eve, "Start now", tournament)

    async def _join(self):
        tournament = self._any_tournament()
        outside = [m for m in self._members if not (p := tournament.player(m.id)) or p.withdrawn]
        await self._hall.tap(self._dice.choice(outside or self._members), "Join", tournament)
        now = self._witness.tournaments[tournament.id]
        is_late = tournament.round and len(now.players) > len(tournament.players)
        self._witness.met["late entry"] += bool(is_late)

    async def _leave(self):
        await self._hall.tap(self._dice.choice(self._members), "Leave", self._any_tournament())

    async def _cancel(self):
        number = self._any_tournament().id
        await self._hall.slash(self._yard.eve, "tournament cancel", tournament=number)

    async def _play(self):
        """Some moves of a game whose board is up, and then most likely a resignation."""
        hall, dice, matches = self._hall, self._dice, self._witness.matches
        match = dice.choice(hall.games)
        if not self._witness.has_a_board(match) or not hall.thread(match):
            return
        to_count = 4 if match.stored.terms.game == "blockade" else 9
        for _ in range(dice.choice([0, 1, to_count, to_count, to_count])):
            if not matches[match.number].game.outcome:
                await hall.move(matches[match.number])
        if not matches[match.number].game.outcome and dice.random() < 0.75:
            await hall.resign(dice.choice(hall.players(match)), match)

    async def _void(self):
        """A recent game, be it running or over."""
        number = self._dice.choice(list(self._witness.matches)[-4:])
        await self._hall.slash(self._yard.eve, "admin void", game=number)

    def _played_this_round(self):
        rounds = (each.in_round(each.round) for each in self._witness.unfinished if each.undecided)
        return [
            each.games[-1].number for pairings in rounds for each in pairings if each.was_played
        ]

    async def _reverse(self):
        number = self._dice.choice(self._played_this_round())
        await self._hall.slash(self._yard.eve, "admin void", game=number)

    async def _delete_data(self):
        member = self._dice.choice(self._members)
        await self._hall.press(member, await self._hall.slash(member, "privacy delete"), "Delete")

    async def _end_the_season(self):
        hall, eve, reset = self._hall, self._yard.eve, self._dice.random() < 0.7
        await hall.press(eve, await hall.slash(eve, "admin season end", reset_crowns=reset), "End")

    async def _delete_a_message(self):
        """Of a tournament, once it is known which that is."""
        await self._calm_down()
        for tournament in self._witness.unfinished[-1:]:
            (shown,) = self._witness.messages(tournament)
            self._hall.backend.delete_message(shown.channel_id, shown.id)
            self._witness.met["message deleted"] += 1

    async def _lose_a_thread(self):
        thread = self._dice.choice(self._yard.channel.threads[-3:])
        if (how := self._dice.choice(["deleted", "locked", "archived"])) == "deleted":
            self._hall.backend.delete_channel(thread.id)
        else:
            self._hall.archive(thread.id, locked=how == "locked")

    def _some_seconds(self):
        return self._dice.randint(1, self._one_of(WAITS))

    async def _wait(self, seconds=None):
        if self._wire.killed_at:
            return
        self._wire.spare()  # or it would be dead for all of that time
        await self._hall.wait(seconds or self._some_seconds())

    async def _restart(self):
        """After a long one a nonce is forgotten, so no board's receipt is lost just before it."""
        seconds = self._dice.choice([0, self._some_seconds()])
        if seconds > LONGEST_DOWNTIME_AFTER_A_KILL:
            await self._calm_down()
        self._witness.met["restart"] += 1
        await self._hall.watch(self._wire.restart(seconds))

    async def _fail_requests(self):
        dice = self._dice
        route = dice.choice([*ROUTES, "/channels/*/threads"])
        status, times = dice.choice([429, 500, 502, 503]), dice.randint(1, 4)
        self.diary.append(f"{times} of {route} will meet a {status}")
        self._yard.env.inject_error("*", route, status=status, times=times)

    async def _lose_a_receipt(self):
        requests = ["POST */threads", "POST */messages", "PATCH /channels/*", "DELETE *"]
        self._wire.lose_receipt(self._dice.choice(requests))

    async def _calm_down(self):
        self._wire.mend()
        await self._hall.wait(MINUTE + 10)
        # An edit may be put off, and a clock may run out meanwhile.
        while self._witness.sql.first("SELECT 1 FROM timers WHERE kind = ?", REDRAW):
            await self._hall.wait(10)
        self._witness.check_messages()
