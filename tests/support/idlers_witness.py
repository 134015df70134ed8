"""What must hold after each thing that the idlers do, and once they have all gone."""

import re
from collections import Counter, defaultdict
from contextlib import contextmanager
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core.calendar import HOUR, MINUTE
from bot.features.boards.model import Verb
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Status
from bot.features.matches.store.reading import load_match
from bot.games import Direction, Ending, Square
from tests.support.buttons import offered, presses
from tests.support.yard import EPOCH, Seen

SILENT = 1 << 12
RETRACTABLE = {"blockade": (Direction, Square), "sales": (Square,)}


class Night(NamedTuple):
    zone: str
    start: int
    end: int

    def covers(self, moment):
        hour = datetime.fromtimestamp(moment, ZoneInfo(self.zone)).hour
        return (hour - self.start) % 24 < (self.end - self.start) % 24


class Notice(NamedTuple):
    """A message that made a member's phone sound."""

    at: int
    user_id: int
    seen: Seen


class Witness:
    def __init__(self, yard, sql):
        self._yard, self._sql = yard, sql
        self.met = Counter()
        self.diary = []
        self.live = set()
        self._matches = {}
        self._notify, self._nights = {}, {}
        self._notices, self._claims = [], []
        self._downtime = []
        self._excused = []
        """The interactions whose answers were made to fail."""
        self._first_nights = {}
        """By game and user: since when it has known of which."""
        self._turn_began = {}
        self._touched, self._here = {}, defaultdict(set)
        self._asking = {}
        """By game: who has asked to take back since its last move, and has had no answer."""
        yard.env.backend.subscribers.append(self._overhear)

    @property
    def _now(self):
        return int(self._yard.env.now().timestamp())

    def note_preferences(self, member, notify, night):
        self._notify[member.id], self._nights[member.id] = notify, night

    def note_restart(self, seconds):
        self._downtime.append((self._now, self._now + seconds))
        self.met["restart with downtime" if seconds else "restart at once"] += 1

    @contextmanager
    def watching(self, what, member=None, press=None):
        backend, began = self._yard.env.backend, self._now
        self.diary.append(f"{began - EPOCH}: {what}")
        faults, asked = [(f, f["times"]) for f in backend.faults], len(backend.interactions)
        yield
        failed = [fault["path"] for fault, times in faults if fault["times"] < times]
        self.met["failed request"] += len(failed)
        if any(not path.startswith("/channels") for path in failed):
            self._excused += list(backend.interactions.values())[asked:]
        self._yard.lost_answers = sum(not i.responded or i.loading for i in self._excused)
        for old, new in self._changes():
            if not (old and old.started):
                self._check_start(old, new, member, press)
            elif member:
                self._check_take_back(old, new, member, press)
            self._check_line(old, new, press)
            self._check_clock(old, new, began)
        self._check_messages()
        for stored in (self._matches[number].stored for number in self.live):
            if stored.started and stored.terms.increment:
                assert self._now < stored.countdown.deadline, f"game {stored.id} outlasts its time"

    def _changes(self):
        versions = self._sql.all("SELECT id, version FROM matches")
        known = {number: match.stored.version for number, match in self._matches.items()}
        changed = [load_match(self._sql, n) for n, version in versions if known.get(n) != version]
        for stored in changed:
            old, self._matches[stored.id] = self._matches.get(stored.id), Match.replayed(stored)
            yield old, self._matches[stored.id]
        self.live = {number for number, match in self._matches.items() if match.stored.countdown}

    def _check_start(self, old, new, member, press):
        """Nobody is in a quick game, or has crowns held, without having just been there."""
        number, terms, here = new.number, new.stored.terms, self._here[new.number]
        if member:
            self._touched[number, member.id] = self._now
        if press and press.verb == Verb.HERE:
            here.add(member.id)
        was_checking = old and old.unready
        if not new.started:
            assert not self._sql.first("SELECT 1 FROM transfers WHERE match_id = ?", number)
            if was_checking and not new.unready:
                self.met["ready check left" if member else "ready check unanswered"] += 1
                here.clear()
            return
        players = {seat.member.user_id for seat in new.stored.seats}
        if was_checking:
            assert here == players, f"game {number} began before both were here"
            self.met["ready check passed"] += 1
        elif terms.clock < HOUR or terms.stake:
            away = self._now - min(self._touched[number, player] for player in players)
            minutes = 5 if new.stored.kept_open or terms.stake else 15
            assert away <= minutes * MINUTE, f"game {number} began"

    def _check_take_back(self, old, new, member, press):
        """It needs the other's leave, and goes to the start of the asker's last turn."""
        if not press or press.verb not in (Verb.TAKE_BACK, Verb.ALLOW, Verb.REFUSE):
            return
        number, seat = new.number, old.seat_of(member.id)
        kept, gone = new.game.actions, old.game.actions[len(new.game.actions) :]
        if press.verb == Verb.TAKE_BACK and gone:
            assert [(each.seat, type(each.move)) for each in gone] == [(seat, Direction)]
        elif press.verb == Verb.TAKE_BACK:
            self._asking[number] = seat
        elif press.verb == Verb.REFUSE and self._asking.pop(number, None):
            self.met["take-back refused"] += 1
        elif gone:
            asker = self._asking.pop(number, None)
            assert asker not in (None, seat), f"game {number} went back unasked"
            assert all(isinstance(a.move, RETRACTABLE[new.stored.terms.game]) for a in gone), gone
            assert gone[0].seat == asker, gone
            assert [each.seat for each in gone] == sorted(
                (each.seat for each in gone), key=lambda each: each != asker
            )
            assert not kept or kept[-1].seat != asker, gone
            self.met["take-back allowed"] += 1

    def _check_line(self, old, new, press):
        before, after = old.stored.actions if old else (), new.stored.actions
        shared = min(len(before), len(after))
        assert before[:shared] == after[:shared]
        if len(after) < len(before):
            assert press, f"game {new.number} lost moves"
            assert press.verb in (Verb.TAKE_BACK, Verb.ALLOW), f"game {new.number} lost moves"
        elif len(after) > len(before) and self._asking.pop(new.number, None):
            self.met["take-back lapsed"] += 1
        for action in new.game.actions[shared:]:
            if action.move is Ending.TIMEOUT and new.stored.terms.increment:
                self.met["whole game's time out"] += 1
                self.met["lost at once"] += self._now < old.stored.countdown.deadline + MINUTE
            elif action.move is Ending.TIMEOUT:
                self.met["claimed by a player" if press else "claimed by the bot"] += 1
            self.met[type(action.move).__name__.lower()] += 1
        if press and press.verb == Verb.GIVE_TIME and old.late and not new.late:
            self.met["time given"] += 1

    def _check_clock(self, old, new, began):
        """Each turn has its whole period, without its player's nights and the bot's downtime."""
        number, stored, terms = new.number, new.stored, new.stored.terms
        if stored.status is not Status.RUNNING:
            return
        if terms.increment:
            for seat, each in enumerate(stored.seats, 1):
                moves = sum(action.seat == seat for action in new.game.actions)
                assert each.time_left <= terms.clock + terms.increment * moves, f"game {number}"
            return
        if old and len(stored.actions) < len(old.stored.actions):
            self._turn_began[number] = None  # that turn has only what was left of it
        elif not old or stored.turn != old.stored.turn:
            self._turn_began[number] = began
        self._learn_nights(new)
        for seat in new.on_the_clock if self._turn_began[number] else ():
            nights = self._first_nights.get((number, stored.seats[seat - 1].member.user_id))
            had = self._usable(self._turn_began[number], stored.countdown.deadline, nights)
            assert had >= terms.clock, f"game {number} gives seat {seat} only {had} s"

    def _learn_nights(self, match):
        for seat in match.stored.seats if match.stored.terms.clock >= HOUR else ():
            night = self._nights.get(user_id := seat.member.user_id)
            if night and night.start != night.end:
                self._first_nights.setdefault((match.number, user_id), (self._now, night))

    def _usable(self, start, end, nights):
        known_at, night = nights or (end, None)
        half_hours = range(start - start % 1800, end, 1800)
        cuts = {start, end, known_at, *half_hours, *(t for down in self._downtime for t in down)}
        spans = [*pairwise(sorted(cut for cut in cuts if start <= cut <= end))]
        asleep = {a for a, _ in spans if a >= known_at and night.covers(a)}
        self.met["deadline past a night"] += bool(asleep)
        down = {a for a, _ in spans if any(since <= a < to for since, to in self._downtime)}
        return sum(b - a for a, b in spans if a not in asleep | down)

    def _overhear(self, event, payload):
        if event not in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            return
        backend, seen = self._yard.env.backend, Seen(payload, None, [], {})
        self._claims += [p for _, p in presses(seen) if p.verb in (Verb.CLAIM, Verb.GIVE_TIME)]
        channel = backend.get_channel(seen.channel_id)
        if event == "MESSAGE_UPDATE" or seen.private:
            return
        if channel.is_thread and channel.thread_metadata.archived:
            channel.thread_metadata.archived = False  # as on Discord, though not in simcord
        if not payload["flags"] & SILENT:
            pinged = backend.get_message(seen.channel_id, seen.id).ping_user_ids
            told = pinged if channel.guild_id else channel.recipient_ids
            self._notices += [Notice(self._now, user_id, seen) for user_id in told]

    def _check_messages(self):
        while self._claims:
            number = self._claims.pop().number
            assert not self._matches[number].stored.terms.increment, f"game {number} has a claim"
        while self._notices:
            at, user_id, seen = self._notices.pop()
            numbers = [press.number for _, press in presses(seen) if press.number]
            number = int((numbers or re.findall(r"game (\d+)", seen.text))[0])
            if nights := self._nights_heeded(number, user_id, at):
                assert not all(each.covers(at) for each in nights), f"woken: {seen.text}"
                self.met["ping on waking"] += nights[0].covers(at - 1)
            if "waiting for you" in seen.text:
                assert self._notify.get(user_id) != "off", seen.text
                self.met["reminder"] += "still waiting" in seen.text or "⏳" in seen.text

    def _nights_heeded(self, number, user_id, at):
        """A running game's are those that it kept. One that has ended may have been running."""
        match, present = self._matches[number], self._nights.get(user_id)
        known_at, kept = self._first_nights.get((number, user_id), (at, None))
        if match.stored.terms.clock < HOUR:
            return []
        if match.stored.status is Status.RUNNING:
            return [kept] if kept and known_at <= at else []
        return [each for each in (present, kept) if each] if present else []

    def check_all_is_over(self):
        yard = self._yard
        assert not self.live
        for left in ("timers", "pings", "posts WHERE behind"):
            assert not self._sql.first(f"SELECT 1 FROM {left}"), left
        for number, match in self._matches.items():
            if not match.started:
                continue
            self.met["games"] += 1
            shown = yard.public(yard.env.backend.get_channel(match.stored.channel_id))
            *_, board = (s for s in shown if any(p.number == number for _, p in presses(s)))
            assert offered(board, Verb.REMATCH), board.text
            if match.stored.thread_id:
                self._check_thread(match)

    def _check_thread(self, match):
        backend, stored = self._yard.env.backend, match.stored
        challenge = backend.get_message(stored.venue.channel_id, stored.thread_id)
        assert f"Game {stored.id} was played in" in challenge.content
        assert ("Nobody wins" in challenge.content) == match.game.outcome.void
        assert backend.get_channel(stored.thread_id).thread_metadata.archived, f"game {stored.id}"
        self.met["thread archived"] += 1
