"""Two regulars at their table, who tap again when nothing happens."""

import asyncio
from contextlib import suppress
from itertools import islice
from random import Random

from bot.core.discord.custom_ids import decode
from bot.features.boards.model import Verb
from tests.support.buttons import game_of, is_called, offered, presses
from tests.support.regulars_intentions import Answer, Intentions
from tests.support.sql import query
from tests.support.yard import Seen

CLOCKS = {(300, 0): "5 minutes", (300, 5): "5 min + 5 s", (900, 10): "15 min + 10 s"}
"""By their seconds and what a turn adds."""
QUIET_SECONDS = 5 * 60 + 1
STAKE = 1
TAP_AGAIN_SECONDS = 0.5


class Pair:
    def __init__(self, regulars, index, game, options):
        self._regulars, self._yard = regulars, regulars.yard
        self._index, self._game, self._options = index, game, options
        self._played = set()
        self._ignored = None
        """The board with the last request that they moved past."""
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
        if not board or offered(board, Verb.REMATCH) or offered(board, Verb.COMPUTER_INSTEAD):
            if self._regulars.closing and self._played:
                return self._is_in_a_game()
            await self._challenge()
        elif not board.png:
            await self._get_started(board)
        elif self._meant(now := presses(board)[0][1]).have_had_enough(now.prompt):
            resign = question and offered(question, Verb.RESIGN)
            if resign and decode(resign).number == now.number:
                self._yard.press(self.players[0], question, resign)
                self._regulars.on_resigning()
            else:
                await self._command("resign")
        else:
            self._allow_too_late(now)
            if request := self._meant(now).request_at(now.prompt):
                self._deal_with(request, board)
            for player, dm in zip(self.players, dms, strict=True):
                if not (dm and self._move(player, dm)) and is_called(player, board):
                    self._move(player, board)
        return True

    async def _challenge(self):
        """Every third is open to anyone, and in nine games each clock has had one."""
        count = len(self._played)
        turn = self._regulars.seed + self._index + count
        clock = list(CLOCKS.values())[(turn + self._index + count // 3) % len(CLOCKS)]
        whom = {"opponent": self.players[1]} if turn % 3 else {}
        await self._command(self._game, stake=STAKE, clock=clock, **whom, **self._options)

    async def _get_started(self, challenge):
        host, guest = self.players
        # A challenge that was slow to show may have been made again.
        if "already in a game" in self._yard.messages(self.channel)[-1].text:
            self._tap(host, challenge, Verb.CANCEL)
        elif offered(challenge, Verb.KEEP_OPEN):
            self._tap(host, challenge, Verb.KEEP_OPEN)
        elif offered(challenge, Verb.HERE):
            self._say_here(challenge)
        else:
            if "kept open" in challenge.text:
                await self._go_quiet(game_of(challenge))
            self._tap(guest, challenge, Verb.ACCEPT)

    async def _go_quiet(self, number):
        """In place of a wait of five minutes. The new version has the bot read it afresh."""
        if number not in self._regulars.here:
            # Or the bot would note its message as behind, with no event to mend that.
            behind = "SELECT 1 FROM posts WHERE match_id = ? AND behind"
            await self._yard.until(lambda: not query(self._yard.path, behind, number))
            self._regulars.here[number] = set()
            earlier = "UPDATE entrants SET seen_at = seen_at - ? WHERE match_id = ?"
            query(self._yard.path, earlier, QUIET_SECONDS, number)
            query(self._yard.path, "UPDATE matches SET version = version + 1 WHERE id = ?", number)

    def _say_here(self, check):
        """One at a time, so that the second can see that the first tap has started nothing."""
        number = game_of(check)
        in_order = Random(f"{self._regulars.seed} {number}").sample(self.players, 2)
        player, here = next(p for p in in_order if is_called(p, check)), self._regulars.here[number]
        if len(here) < 2:
            for table in ("seats", "transfers"):
                begun = query(self._yard.path, f"SELECT 1 FROM {table} WHERE match_id = ?", number)
                assert not begun, f"game {number} has {table} before both are here"
        here.add(player.id)
        self._tap(player, check, Verb.HERE)

    def _deal_with(self, request, board):
        asker, other = sorted(self.players, key=lambda player: player.id != request.asker)
        if request.dealt_with:
            return
        if offered(board, Verb.ALLOW):
            request.shown = True
            if request.answer is Answer.IGNORE:
                request.dealt_with, self._ignored = True, (other, board)
            else:
                self._tap(
                    other, board, Verb.ALLOW if request.answer is Answer.ALLOW else Verb.REFUSE
                )
        elif request.answer is Answer.REFUSE and "was refused" in board.text:
            request.dealt_with = True
        else:
            self._tap(asker, board, Verb.TAKE_BACK)

    def _allow_too_late(self, now):
        """Once a move has followed the request, which must then have lapsed."""
        if self._ignored:
            then = presses(self._ignored[1])[0][1]
            if (now.number, now.prompt) > (then.number, then.prompt):
                self._tap(*self._ignored, Verb.ALLOW)
                self._ignored = None

    def _tap(self, player, seen, verb):
        custom_id = offered(seen, verb)
        assert custom_id, f"no {verb} on {seen.text} {seen.enabled}"
        self._yard.press(player, seen, custom_id)

    async def _command(self, name, **options):
        async with self._regulars.typing:
            await self.players[0].slash(self.channel, name, **options)

    def _is_in_a_game(self):
        live = "SELECT 1 FROM matches WHERE channel_id = ? AND status = 'running'"
        return bool(query(self._yard.path, live, self.channel.id))

    def _meant(self, press):
        regulars, number = self._regulars, press.number
        if number not in self._played:
            self._played.add(number)
            seed = f"{regulars.seed} {number}"
            regulars.meant[number] = Intentions(self._game, seed, regulars.answers)
        return regulars.meant[number]

    def _move(self, player, seen):
        choices = [
            (custom_id, press)
            for custom_id, press in presses(seen)
            if press.verb in (Verb.MOVE, Verb.PICK) and press.argument
        ]
        if not choices or not self._meant(now := choices[0][1]).may_move(now.prompt):
            return False
        custom_id, press = self._choose(player, choices)
        if press.verb == Verb.MOVE:
            self._meant(press).moves[press.prompt, player.id] = press.argument
        self._yard.press(player, seen, custom_id)
        return True

    def _choose(self, player, choices):
        first = choices[0][1]
        dice = Random(f"{self._regulars.seed} {first.number} {first.prompt} {player.name}")
        return dice.choice(choices)
