"""Members who do random things with what is on screen, while time passes and the bot restarts."""

from collections import deque
from random import Random

from bot.core.calendar import DAY, HOUR, MINUTE
from bot.core.discord.custom_ids import decode
from bot.features.boards.model import Verb
from bot.features.challenges.settings import CLOCKS
from tests.support.buttons import game_of, is_called, presses
from tests.support.idlers_witness import Night
from tests.support.yard import EPOCH, Seen

GAMES = [("blockade", {}), ("sales", {"moves": "dice"}), ("sales", {"moves": "morra"})]
ZONES = ["UTC", "Asia/Kolkata", "America/Los_Angeles", "Pacific/Auckland"]
WAITS = {10: 5, 2 * MINUTE: 4, 20 * MINUTE: 4, 4 * HOUR: 3, DAY: 2}
"""The longest of each kind, and how often it is chosen."""
ROUTES = ["/channels/*", "/channels/*/messages", "/channels/*/messages/*", "/interactions/*"]
LIKING = {
    Verb.MOVE: 12,
    Verb.PICK: 12,
    Verb.ORDER: 6,
    Verb.THROW_HERE: 1,
    Verb.TAKE_BACK: 4,
    Verb.ALLOW: 14,
    Verb.REFUSE: 8,
    Verb.GIVE_TIME: 25,
    Verb.CLAIM: 20,
    Verb.ACCEPT: 10,
    Verb.KEEP_OPEN: 30,
    Verb.HERE: 10,
    Verb.LEAVE: 3,
    Verb.DECLINE: 0.5,
    Verb.CANCEL: 0.3,
}
MOST_LIVE = 6
DAYS_TO_END = 12
"""More than a turn of three days and its claim take, with ten hours' sleep a day."""


class Idlers:
    def __init__(self, yard, seed, witness):
        self._yard, self._dice = yard, Random(seed)
        self._members = [yard.ann, yard.bob, yard.cat, yard.dan, *map(yard.member, ("fay", "gus"))]
        self._channels = [yard.channel, yard.guild.create_text_channel("lawn")]
        self._remembered = deque(maxlen=8)
        """Messages as they were, for a tap from a phone that is behind."""
        self._witness = witness

    async def step(self):
        live = len({game_of(seen) for seen in self._on_screen()})
        likings = {
            self._challenge: 2 * max(0, MOST_LIVE - live),
            self._tap_away: 16 * bool(live),
            self._tap_an_old_message: bool(self._remembered),
            self._choose_preferences: 2.5,
            self._wait: 5,
            self._wait_for_a_deadline: 2 * bool(live),
            self._restart: 0.8,
            self._fail_requests: 1.5,
        }
        await self._one_of(likings)()

    async def go_away(self):
        """Requests fail for some days more, which can start a turn's time afresh."""
        for _ in range(3):
            await self._fail_requests()
            await self._wait(DAY)
        self._yard.env.backend.faults.clear()
        for _ in range(DAYS_TO_END):
            await self._wait(DAY)

    def _one_of(self, likings):
        return self._dice.choices(list(likings), list(likings.values()))[0]

    def _on_screen(self):
        """The newest message with buttons of each game in each channel, unless it is over."""
        backend, newest = self._yard.env.backend, {}
        for channel_id, messages in backend.messages.items():
            for message in messages.values():
                if message.components and not message.flags & 64:
                    first = decode(message.components[0]["components"][0]["custom_id"])
                    newest[channel_id, first.number] = message
        shown = (Seen.of(backend, m) for (_, n), m in newest.items() if n in self._witness.live)
        return [seen for seen in shown if any(press.verb in LIKING for _, press in presses(seen))]

    def _showing(self, number):
        return [seen for seen in self._on_screen() if game_of(seen) == number]

    def _seconds_left(self, seen):
        return EPOCH + seen.deadline - int(self._yard.env.now().timestamp())

    async def _challenge(self):
        dice = self._dice
        (member, other), (game, options) = dice.sample(self._members, 2), dice.choice(GAMES)
        terms = {
            "clock": dice.choice([*CLOCKS, "1 hour"]),
            "stake": dice.choice([0, 1, 2]),
            **options,
        }
        whom = {"opponent": other} if dice.random() < 0.35 else {}
        with self._witness.watching(f"{member.name}: /{game} {terms}", member):
            await self._yard.slash(member, game, dice.choice(self._channels), **terms, **whom)

    async def _tap_away(self):
        """Some taps in one game, so that games get somewhere between waits."""
        number = game_of(self._dice.choice(self._on_screen()))
        await self._tap_in(number, self._dice.randint(1, 7))
        # A game on a short clock would seldom last until a deadline was waited for by chance.
        quick = [s for s in self._showing(number) if s.png and self._seconds_left(s) < 20 * MINUTE]
        if quick and self._dice.random() < 0.3:
            await self._wait_for_a_deadline(quick[0])

    async def _tap_in(self, number, times):
        for _ in range(times):
            if not (shown := self._showing(number)):
                return
            verb = await self._tap(self._dice.choice(shown))
            if verb == Verb.KEEP_OPEN or (verb == Verb.HERE and self._dice.random() < 0.3):
                await self._wait(self._dice.randint(1, 20 * MINUTE))

    async def _tap_an_old_message(self):
        seen = self._dice.choice(self._remembered)
        if seen.id in self._yard.env.backend.messages[seen.channel_id]:
            await self._tap(seen)

    async def _tap(self, seen):
        buttons = presses(seen)
        verb = self._one_of({p.verb: LIKING[p.verb] for _, p in buttons if p.verb in LIKING})
        custom_id, press = self._dice.choice([each for each in buttons if each[1].verb == verb])
        member = self._who_taps(seen, verb)
        self._remembered.append(seen)
        with self._witness.watching(f"{member.name}: {custom_id}", member, press):
            await self._yard.together((member, seen, custom_id))
        return verb

    def _who_taps(self, seen, verb):
        """Mostly someone whom the button is for."""
        for member in self._members:
            if member.user.dm_channel.id == seen.channel_id:
                return member
        named = [each for each in self._members if f"<@{each.id}>" in seen.text]
        named.sort(key=lambda each: seen.text.index(f"<@{each.id}>"))
        called = [each for each in named if is_called(each, seen)]
        if verb in (Verb.MOVE, Verb.PICK, Verb.HERE):
            likely = called
        elif verb in (Verb.TAKE_BACK, Verb.GIVE_TIME, Verb.CLAIM):
            likely = named + [each for each in named if each not in called] * 3
        else:
            likely = {Verb.ACCEPT: named[1:], Verb.KEEP_OPEN: named[:1]}.get(verb, named)
        return self._dice.choice(likely if likely and self._dice.random() < 0.93 else self._members)

    async def _choose_preferences(self):
        dice = self._dice
        member, notify = dice.choice(self._members), dice.choice(["channel", "dm", "off"])
        start = dice.randrange(24)
        night = Night(dice.choice(ZONES), start, (start + dice.choice([0, 6, 8, 10, 10])) % 24)
        hours = {"time_zone": night.zone, "sleep_from": night.start, "sleep_until": night.end}
        with self._witness.watching(f"{member.name}: /preferences {notify} {night}", member):
            self._witness.note_preferences(member, notify, night)
            await self._yard.slash(member, "preferences", notify=notify, **hours)

    def _some_seconds(self):
        return self._dice.randint(1, self._one_of(WAITS))

    async def _wait_for_a_deadline(self, seen=None):
        """To within seconds of one that a message shows, and then perhaps a tap on it."""
        seen = seen or self._dice.choice(self._on_screen())
        await self._wait(max(1, self._seconds_left(seen) + self._dice.randint(-2, 8)))
        await self._tap_in(game_of(seen), self._dice.randint(0, 2))

    async def _wait(self, seconds=None):
        seconds = seconds or self._some_seconds()
        with self._witness.watching(f"{seconds} s pass"):
            await self._yard.wait(seconds)

    async def _restart(self):
        seconds = self._dice.choice([0, self._some_seconds()])
        with self._witness.watching(f"a restart after {seconds} s"):
            self._witness.note_restart(seconds)
            await self._yard.restart(down_for=seconds)

    async def _fail_requests(self):
        dice = self._dice
        route, status, times = dice.choice(ROUTES), dice.choice([500, 502, 503]), dice.randint(1, 4)
        with self._witness.watching(f"{times} of {route} will meet a {status}"):
            self._yard.env.inject_error("*", route, status=status, times=times)
