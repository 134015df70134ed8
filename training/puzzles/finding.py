"""Finding a position that makes a fair puzzle, and proving it."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple, cast

from bot.computer.blockade.endgame import Endgame, Rules, TooHard, Turn, actions_of
from bot.computer.blockade.exact import Solver
from bot.games import Action, Direction, Game, Outcome
from bot.games.blockade import Blockade
from bot.games.blockade.pitch import Pitch
from training.puzzles.games import Played, endings

MOST_SOLUTIONS = 3
ROUTES = range(3, 13)
"""The solver's, in the puzzle's position."""
MOST_STEPS = 14
"""The solver's, from there to the goal against the best defence."""
MOST_POSITIONS = 60_000
"""In a proof, so that a plain solver can repeat it."""
MOST_POSITIONS_TO_ANSWER = 20_000
"""In the bot's answer to any one turn, so that nobody waits for it."""


class Puzzle(NamedTuple):
    game: Game
    solutions: list[tuple[Action, ...]]

    @property
    def view(self) -> Blockade:
        return cast(Blockade, self.game.position)

    @property
    def difficulty(self) -> tuple[int, int, int]:
        """More bagballs in hand, then fewer solutions, then a longer route for the solver."""
        view = self.view
        return sum(view.balls_left), -len(self.solutions), view.route(view.mover)

    def record(self) -> dict[str, object]:
        solutions = sorted([str(action) for action in turn] for turn in self.solutions)
        return self.game.record() | {"solutions": solutions}


def find_puzzle(pitch: Pitch, balls_left: int, dice: Random) -> Puzzle:
    """The first in a run of new games."""
    while True:
        for played in endings(pitch, balls_left, dice):
            if counted := _solutions_by_counting(pitch, played.at):
                try:
                    if puzzle := _proved(pitch, played, counted):
                        return puzzle
                except (TooHard, RecursionError):
                    break  # the game's other endings would be much the same


class _RouteCounter(Solver):
    """It judges the last race as a person would: by the routes, with no jumps or blocks."""

    def wins(self, at: Endgame) -> bool:
        if at.is_race or self.rules.is_over(at):
            return self.rules.mover_leads(at)
        return any(self.winning_turns(at))

    def winning_turns(self, at: Endgame) -> Iterator[Turn]:
        if at.balls > 1:
            return super().winning_turns(at)
        # A player who is behind after their last bagball stays behind.
        leading = self._leading_turns(at)
        return (turn for turn in leading if not at.other_balls or not self.wins(at.after(turn)))

    def _leading_turns(self, at: Endgame) -> Iterator[Turn]:
        rules = self.rules
        their_route, _, their_chokes, *_ = rules.terrain.way(at.clear, at.other, 1 - at.side)
        for landing in rules.landings(at):
            if not (route := rules.route(at.clear, landing, at.side)):
                yield Turn(landing, 0)
                continue
            drops = rules.drops_on(at.clear if route < their_route else their_chokes, at, landing)
            yield from (Turn(landing, tile) for tile, own, theirs in drops if own < theirs)


def _solutions_by_counting(pitch: Pitch, at: Endgame) -> list[Turn]:
    """A quick guess, which rules out nearly every position."""
    counter = _RouteCounter(pitch)
    if counter.rules.route(at.clear, at.token, at.side) not in ROUTES:
        return []
    if not all(counter.wins(at.after(turn)) for turn in _greedy_turns(counter.rules, at)):
        return []
    solutions = list(islice(counter.winning_turns(at), MOST_SOLUTIONS + 1))
    return solutions if len(solutions) <= MOST_SOLUTIONS else []


def _greedy_turns(rules: Rules, at: Endgame) -> list[Turn]:
    """Each shortest step, with each bagball that most adds to the lead or to the other's route."""
    routes = {landing: rules.route(at.clear, landing, at.side) for landing in rules.landings(at)}
    turns = []
    for landing in (each for each in routes if routes[each] == min(routes.values())):
        drops = rules.drops(at, landing)
        longest = max(theirs for _, _, theirs in drops)
        lead = max(theirs - own for _, own, theirs in drops)
        turns += [
            Turn(landing, tile)
            for tile, own, theirs in drops
            if theirs == longest or theirs - own == lead
        ]
    return turns


def _proved(pitch: Pitch, played: Played, counted: list[Turn]) -> Puzzle | None:
    """Only if exact search finds just the turns that counting did, so that a person can too."""
    game, solver = played.as_game(pitch), Solver(pitch, MOST_POSITIONS)
    view = cast(Blockade, game.position)
    solutions = [actions_of(view, turn) for turn in counted]
    if view.bagball_due or not all(_wins_soon(solver, view, turn) for turn in solutions):
        return None
    if set(islice(solver.winning_turns(played.at), MOST_SOLUTIONS + 1)) != set(counted):
        return None
    _answer_every_turn(view)
    return Puzzle(game, solutions)


def _answer_every_turn(view: Blockade) -> None:
    """As the bot would, through to the solver's last bagball. Raises `TooHard`."""
    for turn in Rules(view.pitch).turns(Endgame.of(view)):
        tried = reduce(Blockade.play, actions_of(view, turn), view)
        line = Solver(view.pitch, MOST_POSITIONS_TO_ANSWER).best_play(tried)
        if tried.balls_left[view.mover - 1] and _outcome(tried, line).winners == (view.mover,):
            defence = takewhile(lambda action: action.seat != view.mover, line)
            _answer_every_turn(reduce(Blockade.play, defence, tried))


def _wins_soon(solver: Solver, view: Blockade, turn: tuple[Action, ...]) -> bool:
    line = (*turn, *solver.best_play(reduce(Blockade.play, turn, view)))
    outcome = _outcome(view, line)
    steps = sum(each.seat == view.mover and isinstance(each.move, Direction) for each in line)
    return outcome.winners == (view.mover,) and outcome.reason == "goal" and steps <= MOST_STEPS


def _outcome(view: Blockade, line: tuple[Action, ...]) -> Outcome:
    return cast(Outcome, reduce(Blockade.play, line, view).outcome)
