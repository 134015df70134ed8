"""Players who know only what Discord shows them, and who tap again when nothing happens."""

import asyncio
import re
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from itertools import islice
from random import Random

from bot.core.discord.custom_ids import decode
from bot.features.boards.model import Verb
from tests.support.sql import query
from tests.support.yard import Seen

GAMES = [("blockade", {}), ("sales", {"moves": "dice"}), ("sales", {"moves": "morra"})]
STAKE = 1
TAP_AGAIN_SECONDS = 0.5
PATIENCE = 90


def presses(seen):
    return [(b["custom_id"], decode(b["custom_id"])) for b in seen.buttons if not b.get("disabled")]


def game_of(seen):
    return max(press.number for _, press in presses(seen))


def offered(seen, verb):
    return next((custom_id for custom_id, press in presses(seen) if press.verb == verb), None)


class Regulars:
    """A pair for each kind of game, who play one short game after another."""

    def __init__(self, yard, seed):
        self.yard = yard
        self.seed = seed
        self.closing = False
        self.meant = defaultdict(dict)
        """By game and player, then by prompt: the move. Asked again, they choose the same."""
        self.furthest = defaultdict(int)
        """By game: the latest prompt that any message has shown."""
        self.seen_over = set()
        self.typing = asyncio.Lock()
        """simcord takes one command at a time."""
        self.on_resigning = lambda: None
        self.pairs = [Pair(self, index, *game) for index, game in enumerate(GAMES)]
        yard.lost_answers = None
        yard.env.backend.subscribers.append(self._watch)

    def _watch(self, event, payload):
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE") and payload["attachments"]:
            for _, press in presses(Seen(payload, None, [], {})):
                self.furthest[press.number] = max(self.furthest[press.number], press.prompt)
                if press.verb == Verb.REMATCH:
                    self.seen_over.add(press.number)

    @asynccontextmanager
    async def playing(self):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(pair.play()) for pair in self.pairs]
            yield
            for task in tasks:
                task.cancel()

    async def finish(self):
        """Play each game that is under way to its end, and start no other."""
        self.closing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*(pair.play() for pair in self.pairs))
                return
        raise AssertionError("\n\n".join(map(str, self.pairs)))

    async def check_what_was_seen_is_stored(self):
        furthest, over = dict(self.furthest), set(self.seen_over)
        rows = query(self.yard.path, "SELECT id, prompt, status FROM matches")
        stored = {number: prompt for number, prompt, _ in rows}
        assert not [number for number in furthest if number and stored[number] < furthest[number]]
        assert not [number for number, _, status in rows if status == "running" and number in over]
        assert not (await self.yard.audit()).problems

    async def check_every_game(self):
        """Each holds exactly the moves that its players meant, and has been paid once."""
        await self.check_what_was_seen_is_stored()
        numbers = query(self.yard.path, "SELECT id FROM matches WHERE turn > 0 ORDER BY id")
        for (number,), record in zip(numbers, await self.yard.records(), strict=True):
            assert record["outcome"], f"game {number} is not over"
            for seat, player in enumerate(record["players"], 1):
                meant = [move for _, move in sorted(self.meant[number, int(player)].items())]
                made = [each[2:] for each in record["actions"] if each.startswith(f"{seat} ")]
                assert [move for move in made if move != "resign"] == meant, record
        assert (await self.yard.audit()).held == 0
        return len(numbers)


class Pair:
    def __init__(self, regulars, index, game, options):
        self._regulars, self._yard = regulars, regulars.yard
        self._game, self._options = game, options
        self.channel = self._yard.guild.create_text_channel(f"table-{index}")
        self.players = [self._yard.member(f"{name}{index}") for name in ("host", "guest")]

    def __str__(self):
        board, _, dms = self._view()
        last = [*self._yard.messages(self.channel)[-2:], board, *dms]
        return "\n".join(f"{each.text} {each.enabled}" for each in last if each)

    async def play(self):
        while True:
            before = self._view()
            if not await self._act(*before):
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(TAP_AGAIN_SECONDS):
                    while self._view() == before:  # noqa: ASYNC110
                        await asyncio.sleep(0.01)

    def _view(self):
        dms = [self._newest(player.user.dm_channel) for player in self.players]
        return self._newest(self.channel), self._newest(self.channel, private=True), dms

    def _newest(self, channel, private=False):
        """A result that was slow to show can come under the next game's board."""
        backend = self._yard.env.backend
        stored = reversed(backend.messages.get(channel.id, {}).values())
        shown = (
            Seen.of(backend, m) for m in stored if m.components and private == bool(m.flags & 64)
        )
        last = next(shown, None)
        if last and (rematch := offered(last, Verb.REMATCH)):
            later = (seen for seen in islice(shown, 2) if game_of(seen) > decode(rematch).number)
            return next(later, last)
        return last

    async def _act(self, board, question, dms):
        """False once there is nothing more to do."""
        host, guest = self.players
        if not board or offered(board, Verb.REMATCH):
            if self._regulars.closing:
                return self._is_in_a_game()
            await self._command(self._game, opponent=guest, stake=STAKE, **self._options)
        elif accept := offered(board, Verb.ACCEPT):
            # A challenge that was slow to show may have been made again.
            is_spare = "already in a game" in self._yard.messages(self.channel)[-1].text
            self._yard.press(guest, board, offered(board, Verb.DECLINE) if is_spare else accept)
        elif self._has_had_enough(now := presses(board)[0][1]):
            resign = question and offered(question, Verb.RESIGN)
            if resign and decode(resign).number == now.number:
                self._yard.press(host, question, resign)
                self._regulars.on_resigning()
            else:
                await self._command("resign")
        else:
            for player, dm in zip(self.players, dms, strict=True):
                if not (dm and self._move(player, dm)) and self._is_to_move(player, board):
                    self._move(player, board)
        return True

    async def _command(self, name, **options):
        async with self._regulars.typing:
            await self.players[0].slash(self.channel, name, **options)

    def _is_in_a_game(self):
        live = "SELECT 1 FROM matches WHERE channel_id = ? AND status = 'running'"
        return bool(query(self._yard.path, live, self.channel.id))

    def _has_had_enough(self, press):
        return press.prompt >= Random(f"{self._regulars.seed} {press.number}").randint(7, 14)

    def _is_to_move(self, player, board):
        return bool(re.search(f"▶.*<@{player.id}>", board.text))

    def _move(self, player, seen):
        choices = [
            (custom_id, press)
            for custom_id, press in presses(seen)
            if press.verb in (Verb.MOVE, Verb.PICK) and press.argument
        ]
        if not choices or self._has_had_enough(choices[0][1]):
            return False
        custom_id, press = self._choose(player, choices)
        if press.verb == Verb.MOVE:
            self._regulars.meant[press.number, player.id][press.prompt] = press.argument
        self._yard.press(player, seen, custom_id)
        return True

    def _choose(self, player, choices):
        first = choices[0][1]
        dice = Random(f"{self._regulars.seed} {first.number} {first.prompt} {player.name}")
        return dice.choice(choices)
