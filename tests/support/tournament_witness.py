"""What must hold of every tournament after each thing that happens, and once all is calm."""

import re
from collections import Counter, defaultdict

from bot.core.calendar import HOUR, MINUTE
from bot.features.audit.service import audit
from bot.features.matches.model.match import Match
from bot.features.matches.store.reading import load_match
from bot.features.tournaments.model.tournament import State
from bot.features.tournaments.store.reading import load_tournament, tournament_numbers
from bot.features.tournaments.views.message import message
from tests.support.buttons import presses
from tests.support.yard import Seen

FIRST_MOVE = 3 * MINUTE
_POT = (
    "SELECT reason, coalesce(source.member_id, target.member_id), amount FROM transfers"
    " JOIN accounts AS source ON source.id = source_id"
    " JOIN accounts AS target ON target.id = target_id"
    " WHERE ? IN (source.tournament_id, target.tournament_id)"
)


class TournamentWitness:
    def __init__(self, yard, wire, sql):
        self._backend, self._wire, self.sql = yard.env.backend, wire, sql
        self.tournaments, self.matches = {}, {}
        """By number, as they were at the last `check`."""
        self.met = Counter()
        self._podiums, self._threads, self._pings = Counter(), Counter(), Counter()
        self._boards_up, self._moved_at, self._audited = {}, {}, None
        self._backend.subscribers.append(self._overhear)

    @property
    def unfinished(self):
        return [each for each in self.tournaments.values() if not each.has_ended]

    @property
    def running_games(self):
        return [each for each in self.matches.values() if each.started and not each.game.outcome]

    def has_a_board(self, match):
        return match.number in self._boards_up

    def messages(self, tournament):
        """Its podium apart."""
        stored = self._backend.messages.get(tournament.channel_id, {}).values()
        own = (m for m in stored if f"(tournament {tournament.id})" in m.content)
        public = (m for m in own if not m.is_ephemeral and " is over." not in m.content)
        return [Seen.of(self._backend, each) for each in public]

    def _overhear(self, event, payload):
        if event == "THREAD_CREATE":
            self._threads[payload["name"]] += 1
            self.met["thread"] += 1
        elif event in ("THREAD_DELETE", "THREAD_UPDATE"):
            del self._threads[payload["name"]]  # one that a moderator has closed may be replaced
        if event != "MESSAGE_CREATE" or (seen := Seen(payload, None, [], {})).private:
            return
        if not self._backend.get_channel(seen.channel_id).guild_id:  # morra's DMs
            return
        if found := re.match(r"🏆 .*\(tournament (\d+)\) is over", seen.text):
            self._podiums[int(found[1])] += 1
        elif re.match(r"🏆 \*\*Season \d+ is over", seen.text):
            self._podiums[seen.text.splitlines()[0]] += 1
            self.met["season's podium"] += 1
        elif payload["attachments"] and (number := max([0, *(p.number for _, p in presses(seen))])):
            # A game that is void before it has had a board gets one that calls nobody.
            if not self.sql.first("SELECT 1 FROM results WHERE match_id = ?", number):
                self._boards_up.setdefault(number, self._wire.now)
            pinged = self._backend.get_message(seen.channel_id, seen.id).ping_user_ids
            self._pings.update((number, user_id) for user_id in pinged)

    def check(self):
        self.look()
        self._check_tournaments(self.tournaments)
        self._check_books()

    def look(self):
        """Quickly, so not at the books or at tournaments that have ended."""
        for number, version in self.sql.all("SELECT id, version FROM matches"):
            if not (old := self.matches.get(number)) or old.stored.version != version:
                new = self.matches[number] = Match.replayed(load_match(self.sql, number))
                if new.stored.tournament:
                    self._check_game(old, new)
        ended = {number for number, each in self.tournaments.items() if each.has_ended}
        self._check_tournaments(n for n in tournament_numbers(self.sql) if n not in ended)
        for made in (self._podiums, self._threads, self._pings):
            assert not (twice := [each for each, count in made.items() if count > 1]), twice

    def _check_tournaments(self, numbers):
        for number in numbers:
            old, new = self.tournaments.get(number), load_tournament(self.sql, number)
            self.tournaments[number] = new
            if new != old:
                self._check_rounds(old or new, new)
                self._check_payments(new)

    def _check_books(self):
        """The audit replays every game, so it waits for something that it could object to."""
        tables = ("transfers", "results", "acts", "pairings WHERE winners IS NOT NULL", "trophies")
        state = [self.sql.value(f"SELECT count(*) FROM {each}") for each in tables]
        if state != self._audited:
            assert not audit(self.sql).problems
            self._audited = state

    def _check_game(self, old, new):
        number, terms, actions = new.number, new.stored.terms, new.stored.actions
        if new.game.outcome and not (old and old.game.outcome):
            self.met[f"game: {new.stored.void_reason or new.game.outcome.reason}"] += 1
            is_late = new.stored.void_reason == "all_late" or actions[-1].endswith("timeout")
            is_first_move = new.absent and terms.clock < HOUR
            if is_late and (is_first_move or not terms.increment):
                assert number in self._boards_up, f"game {number} was lost without a board"
                had = self._time_up(
                    max(self._boards_up[number], self._moved_at.get(number, 0)), new
                )
                is_short = old and old.times_a_first_move
                due = FIRST_MOVE if is_short or not old else terms.clock
                assert had >= due, f"game {number} was lost after {had} s"
        elif old and new.game.position.turn != old.game.position.turn:
            self._moved_at[number] = self._wire.now

    def _time_up(self, since, match):
        until = self.sql.value("SELECT at FROM results WHERE match_id = ?", match.number)
        down = sum(max(0, min(until, b) - max(since, a)) for a, b in self._wire.downtime)
        self.met["time-out across downtime"] += bool(down)
        return until - since - down

    def _check_rounds(self, old, new):
        """What has been paired stays so, and so does what has ended."""
        before, after = ([(p.id, p.round, p.players) for p in t.pairings] for t in (old, new))
        assert after[: len(before)] == before
        assert new.round <= new.rounds
        assert {each.round for each in new.pairings} == set(range(1, new.round + 1))
        seated = Counter((each.round, player) for each in new.pairings for player in each.players)
        assert set(seated.values()) <= {1}, f"tournament {new.id} seats someone twice"
        for pairing in new.pairings:
            standing = [game for game in pairing.games if game.winners is None or game.counts]
            assert all(len(game.winners) == 2 for game in standing[:-1]), pairing
        if old.has_ended:
            assert new.state is old.state
            assert [p.paid for p in new.players.values()] == [p.paid for p in old.players.values()]
        tables = max(Counter(p.round for p in new.pairings if p.players[1:]).values(), default=0)
        query = "SELECT count(*) FROM tournament_threads WHERE tournament_id = ? AND NOT lost"
        assert self.sql.value(query, new.id) <= tables, f"tournament {new.id} has a spare thread"

    def _check_payments(self, tournament):
        plan, players, paid = tournament.plan, tournament.players, defaultdict(Counter)
        for reason, member_id, amount in self.sql.all(_POT, tournament.id):
            paid[reason][member_id] += amount
        prizes = +Counter({number: each.paid or 0 for number, each in players.items()})
        kept = plan.entry if prizes or not tournament.has_ended else 0
        assert paid["entry"] == paid["entry_back"] + Counter(dict.fromkeys(players, kept))
        assert paid["prize"] == prizes
        assert paid["prize_fund"].total() == (plan.prize if prizes else 0)
        assert prizes.total() in (0, plan.entry * len(players) + plan.prize)
        assert tournament.state is State.FINISHED or not (prizes or self._trophies(tournament))

    def _trophies(self, tournament):
        query = "SELECT member_id, place FROM trophies WHERE contest = 'tournament' AND number = ?"
        return dict(map(tuple, self.sql.all(query, tournament.id)))

    def check_messages(self):
        """Once the bot has had time to catch up."""
        self.check()
        for each in self.unfinished:
            assert [seen.text for seen in self.messages(each)] == [message(each).text]

    def check_all_is_over(self, *, can_post=True):
        self.check()
        assert not self.unfinished
        assert not self.running_games
        report = audit(self.sql)
        assert (report.problems, report.held) == ([], 0)
        for left in ("timers", "events", "podiums_due", "tournaments WHERE announcement_due"):
            assert not self.sql.first(f"SELECT 1 FROM {left}"), left
        for tournament in self.tournaments.values() if can_post else ():
            self._check_the_end(tournament)
        for number in self._boards_up:
            stored = self.matches[number].stored
            users = [seat.member.user_id for seat in stored.seats if seat.member.user_id]
            assert not stored.tournament or all(self._pings[number, each] for each in users), number

    def _check_the_end(self, tournament):
        (shown,) = self.messages(tournament)
        assert not shown.buttons
        has_winners = tournament.state is State.FINISHED and any(
            each.was_played for each in tournament.pairings
        )
        assert self._podiums[tournament.id] == has_winners, f"tournament {tournament.id}'s podium"
        trophies = self._trophies(tournament)
        assert all(tournament.players[each].place == place for each, place in trophies.items())
        is_whole = all(each.member.user_id for each in tournament.players.values())
        if is_whole and tournament.organiser.user_id:  # an old message is not told of a deletion
            assert shown.text == message(tournament).text
            assert bool(trophies) == has_winners
        self.met["podium"] += has_winners
