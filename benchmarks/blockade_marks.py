"""Whether a review of Blockade marks the right turns: `python -m benchmarks.blockade_marks`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from statistics import median
from time import process_time

from benchmarks.strength import interval
from bot.computer.blockade import choose_in_blockade
from bot.computer.blockade.judge import JUDGE, chance, chance_after, worth_as_chance
from bot.computer.blockade.search import Search
from bot.computer.budget import OutOfTime, SearchBudget
from bot.computer.judging import Moves
from bot.computer.review import LEAST_LOST, MOST_SECONDS_A_TURN, Mark, history, review
from bot.games import Action, Game, new_game
from bot.games.blockade import Blockade
from bot.games.blockade.rules import TURN_LIMIT
from bot.games.levels import Level

EASY, NORMAL, HARD = Level
PAIRS = ((HARD, HARD), (NORMAL, HARD), (NORMAL, NORMAL), (EASY, NORMAL), (EASY, EASY))
GAMES, PLANTED_GAMES = 15, 100
HARD_SECONDS, DEEP_SECONDS = 0.1, 0.5


def played(levels: Sequence[Level], seed: str) -> Game:
    dice, game = Random(seed), new_game("blockade")
    while not game.outcome:
        view, budget = _view(game), SearchBudget(dice, HARD_SECONDS, process_time)
        for move in choose_in_blockade(view, view.mover, levels[view.mover - 1], budget):
            game = game.play(Action(view.mover, move))
    return game


def deep_chance(view: Blockade, moves: Moves) -> float:
    """That of the player who makes them, by a search of its own."""
    then = view
    for move in moves:
        then = then.play(Action(view.mover, move))
    if then.outcome or then.only_steps_left:
        return chance_after(view, moves)
    search = Search(then, SearchBudget(Random(1), DEEP_SECONDS, process_time))
    with suppress(OutOfTime):
        search.deepen(TURN_LIMIT)
    return 1 - worth_as_chance(then, search.worth)


def measure_marks(how_many: int) -> None:
    seconds, marks = [], []
    is_marked: dict[Level, list[bool]] = {level: [] for level in Level}
    for number in range(how_many):
        levels = PAIRS[number % len(PAIRS)]
        record, began = played(levels, f"marks {number}").record(), process_time()
        made, games = review(JUDGE, record), history(record)
        seconds.append(process_time() - began)
        for turn in made.turns:
            view, before = _view(games[turn.start]), made.chance(turn.seat, turn.start)
            if 0.1 <= before <= 0.9:
                is_marked[levels[turn.seat - 1]].append(bool(turn.mark))
            if turn.mark:
                fall = before - made.chance(turn.seat, turn.start + len(turn.played))
                deep = deep_chance(view, turn.best) - deep_chance(view, turn.played)
                marks.append((turn.lost, fall, deep))
    print(f"A review takes a median of {median(seconds):.1f} s of CPU, {max(seconds):.1f} at most")
    for level, marked in is_marked.items():
        _share(f"Marked, of {level}'s turns at a chance of 10 to 90%", marked)
    _share("The chart falls by the loss, to 5 points", [abs(f - x) <= 0.05 for x, f, _ in marks])
    _share("A deep search prefers the better turn", [deep > 0 for *_, deep in marks])
    _share("It would mark the turn too", [d >= LEAST_LOST[Mark.INACCURACY] for *_, d in marks])
    blunders = [deep for lost, _, deep in marks if lost >= LEAST_LOST[Mark.BLUNDER]]
    _share("The same, of blunders", [deep >= LEAST_LOST[Mark.INACCURACY] for deep in blunders])


def measure_planted(how_many: int) -> None:
    """Where some turns win the race and others lose it, one that loses is played."""
    found: dict[int, list[bool]] = {1: [], 0: []}
    for number in range(how_many):
        dice = Random(number)
        for view in map(_view, history(played((NORMAL, NORMAL), f"planted {number}").record())):
            balls = sum(view.balls_left)
            if view.outcome or view.bagball_due or balls > 1:
                continue
            if not balls and chance(view) != (view.mover == 1):
                continue
            chances = {moves: chance_after(view, moves) for moves in _turns(view)}
            if {0, 1} <= set(chances.values()):
                losing = dice.choice([moves for moves in chances if chances[moves] == 0])
                budget = SearchBudget(dice, MOST_SECONDS_A_TURN, process_time)
                _, best, after = JUDGE.compare(view, view.mover, losing, budget)
                found[balls].append(best - after >= LEAST_LOST[Mark.BLUNDER])
    _share("Found, of wasted last bagballs", found[1])
    _share("Found, of steps that throw a won race away", found[0])


def _turns(view: Blockade) -> Iterator[Moves]:
    for step in view.steps:
        stepped = view.play(Action(view.mover, step))
        if stepped.turn == view.turn and stepped.bagball_due:
            yield from ((step, tile) for tile in stepped.legal(view.mover))
        else:
            yield (step,)


def _view(game: Game) -> Blockade:
    assert isinstance(game.position, Blockade)
    return game.position


def _share(name: str, cases: Sequence[bool]) -> None:
    if cases:
        low, high = interval(sum(cases), len(cases))
        print(f"{name}: {sum(cases)} of {len(cases)} ({low:.0%} to {high:.0%})", flush=True)


if __name__ == "__main__":
    measure_marks(GAMES)
    measure_planted(PLANTED_GAMES)
