"""What the regulars mean by one game: their moves, and the turns that they ask to have back."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple

THINGS = 8
"""In the lay-out of Season Sales, after which nothing can be taken back."""


class Answer(StrEnum):
    ALLOW = "take-back allowed"
    REFUSE = "take-back refused"
    IGNORE = "take-back ignored"


class Move(NamedTuple):
    prompt: int
    player: int
    text: str


@dataclass
class Request:
    asker: int
    answer: Answer
    shown: bool = False
    dealt_with: bool = False
    """Refused or ignored, so that the next move may be made."""


class Intentions:
    """Asked again at a prompt, they choose the same."""

    def __init__(self, game, seed, answers):
        self._game, self._seed, self._answers = game, seed, answers
        dice = Random(seed)
        self._length, self._first_request = dice.randint(6, 13), dice.randint(2, 5)
        self.moves = {}
        """By prompt and player."""
        self._requests = {}
        """By prompt. `None` where nobody asks."""

    @property
    def requests(self):
        return {prompt: each for prompt, each in self._requests.items() if each}

    def line(self, before=float("inf")):
        """The moves that stand."""
        line, requests = [], self.requests
        for prompt in sorted({*requests, *(prompt for prompt, _ in self.moves)}):
            if prompt >= before:
                break
            if prompt in requests and requests[prompt].answer is Answer.ALLOW:
                while line[-1].player != requests[prompt].asker:
                    line.pop()
                while line and line[-1].player == requests[prompt].asker:
                    line.pop()
            line += [Move(*key, text) for key, text in self.moves.items() if key[0] == prompt]
        return line

    def ends_a_turn(self, move):
        """A step in Blockade does not."""
        return not (self._game == "blockade" and move.text.isalpha())

    def have_had_enough(self, prompt):
        return len({move.prompt for move in self.line(prompt)}) >= self._length

    def request_at(self, prompt):
        if prompt not in self._requests:
            self._requests[prompt] = self._think_of_asking(prompt)
        return self._requests[prompt]

    def may_move(self, prompt):
        if self.have_had_enough(prompt):
            return False
        return not (request := self.request_at(prompt)) or request.dealt_with

    def _think_of_asking(self, prompt):
        """Once early in each game, and now and then after that."""
        dice, line = Random(f"{self._seed} {prompt}"), self.line(prompt)
        is_due = dice.random() < 0.1 if self.requests else len(line) == self._first_request
        last = self._requests.get(prompt - 1)
        was_refused = last and last.answer is Answer.REFUSE  # perhaps in this same turn
        is_laid_out = self._game == "sales" and len(line) >= THINGS
        if not is_due or not line or was_refused or is_laid_out:
            return None
        # In the middle of their own turn a player needs nobody's leave.
        in_a_turn = None if self.ends_a_turn(line[-1]) else line[-1].player
        askers = [move.player for move in line[-3:] if move.player != in_a_turn]
        return Request(dice.choice(askers), next(self._answers)) if askers else None
