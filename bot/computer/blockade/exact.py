"""Exact search of the end of a game of Blockade, over every legal turn.

It is for the daily puzzles, which have three bagballs left at most. Each one more multiplies the
work by up to a few hundred.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from math import inf

from bot.computer.blockade.endgame import Endgame, Rules, Turn, actions_of
from bot.computer.blockade.sure_lead import is_lead_sure
from bot.games import Action
from bot.games.blockade import Blockade
from bot.games.blockade.pitch import Pitch


def best_play(view: Blockade) -> tuple[Action, ...]:
    """Both sides' best play, from the start of a turn to the end of the game."""
    return Solver(view.pitch).best_play(view)


class Solver:
    def __init__(self, pitch: Pitch, most_positions: float = inf) -> None:
        """Once it has met that many positions, it raises `TooHard`."""
        self.rules = Rules(pitch, most_positions)
        self._last_wins: dict[tuple[int, int], Turn] = {}

    def best_play(self, view: Blockade) -> tuple[Action, ...]:
        line: list[Action] = []
        while not view.outcome:
            actions = actions_of(view, self.best_turn(Endgame.of(view)))
            view = reduce(Blockade.play, actions, view)
            line += actions
        return tuple(line)

    def best_turn(self, at: Endgame) -> Turn:
        """The win that leaves the longest lead, or else the best defence."""
        turns = self.rules.turns(at)
        if at.is_race and self._sure_result(at):
            # Keeping to a sure lead spares the search of a race that may change hands.
            return next(turn for turn in turns if self._sure_result(at.after(turn)) is False)
        if self.wins(at):
            return next(self.winning_turns(at))
        if at.balls and at.other_balls:
            return self._leaving_fewest_wins(at, turns)
        return turns[0]  # the least far behind

    def winning_turns(self, at: Endgame) -> Iterator[Turn]:
        return (turn for turn in self.rules.turns(at) if not self.wins(at.after(turn)))

    def wins(self, at: Endgame) -> bool:
        """Whether the mover has a forced win."""
        self.rules.count_position()
        if self.rules.is_over(at):
            return self.rules.mover_leads(at)
        if at.is_race and (result := self._sure_result(at)) is not None:
            return result
        # One answer beats most turns, so the last that won at this stage is tried first.
        stage = at.side, at.balls
        last = self._last_wins.get(stage)
        if last and self.rules.may_drop(at, last) and not self.wins(at.after(last)):
            return True
        turn = next(self.winning_turns(at), None)
        if turn and turn.bagball:
            self._last_wins[stage] = turn
        return turn is not None

    def _sure_result(self, at: Endgame) -> bool | None:
        """Whether the mover wins a race with no bagballs left, or None if the lead may change."""
        leads = self.rules.mover_leads(at)
        return leads if is_lead_sure(self.rules, at, leads) else None

    def _leaving_fewest_wins(self, at: Endgame, turns: list[Turn]) -> Turn:
        best, fewest = turns[0], None
        for turn in turns:
            if self.rules.is_over(after := at.after(turn)):
                continue  # it has lost already
            wins = len(list(islice(self.winning_turns(after), fewest)))
            if fewest is None or wins < fewest:
                best, fewest = turn, wins
            if fewest == 1:
                break
        return best
