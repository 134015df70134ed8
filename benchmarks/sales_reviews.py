"""How Season Sales is reviewed: `python -m benchmarks.sales_reviews`.

It reviews games of `hard` against `easy` in each variant, and games with a blunder planted in them.
It exits 1 if a review takes too long.
"""

import sys
from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from statistics import fmean, median
from time import process_time

from bot.computer.budget import SearchBudget
from bot.computer.review import LEAST_LOST, Mark, Turn, history, review
from bot.computer.sales import choose_in_sales
from bot.computer.sales.aisles import PIPS
from bot.computer.sales.judge import JUDGE
from bot.games import Action, Direction, Game, Hand, Square, new_game
from bot.games.levels import Level
from bot.games.sales import Sales
from bot.games.sales.rules import Due
from bot.games.sales.shop import MOVES

GAMES = {"dice": 30, "morra": 8, "quick-morra": 14}
LARGEST = {"side": 16, "return_home": True}
"""The longest games. Two of each variant are timed."""
MOST_SECONDS = 10
THINK_SECONDS = 0.02
_MARKED = LEAST_LOST[Mark.INACCURACY]


def played(options: Mapping[str, object], number: int) -> Game:
    """`hard` has seat 1 in the even games."""
    game, dice = new_game("sales", options), Random(f"review {number}")
    while not game.outcome:
        if not (action := game.position.chance(dice)):
            seat = game.position.waiting[0]
            level = Level.HARD if seat == number % 2 + 1 else Level.EASY
            budget, view = SearchBudget(dice, THINK_SECONDS, process_time), game.view(seat)
            assert isinstance(view, Sales)
            action = Action(seat, *choose_in_sales(view, seat, level, budget))
        game = game.play(action)
    return game


def blunders(view: Sales) -> Iterator[tuple[str, Direction]]:
    """With the die, the directions that most rolls make a plain blunder, where one is open."""
    seat, floor = view.mover, view.floor
    wins, losses = dict[Direction, int](), dict[Direction, int]()
    for heading in floor.directions(seat):
        dashes = (floor.dash(seat, heading, pips) for pips in PIPS)
        held = [after.collected[seat - 1] for after, dash in dashes if dash.left_by]
        wins[heading] = sum(each >= view.score(3 - seat) for each in held)
        losses[heading] = len(held) - wins[heading]
    for heading in wins:
        if losses[heading] > 3 and not min(losses.values()):
            yield "heading out while behind", heading
        if max(wins.values()) > 3 and not wins[heading]:
            yield "passing the exit while ahead", heading


def planted(game: Game) -> Iterator[tuple[str, bool]]:
    """Each blunder that was open in a game still in doubt, and whether it would be marked."""
    for view in (each.view() for each in history(game.record())[:-1]):
        if not isinstance(view, Sales) or view.due is not Due.DIRECTION or view.shop.morra:
            continue
        for name, heading in blunders(view):
            budget = SearchBudget(Random(0), 0.2, process_time)
            _, best, chance = JUDGE.compare(view, view.mover, (heading,), budget)
            if best > 2 * _MARKED if "behind" in name else chance < 1 - _MARKED:
                yield name, best - chance >= _MARKED


def _marked(turns: list[Turn]) -> str:
    kinds = {"lays": Square, "directions": Direction, "hands": Hand}
    by_kind = {n: [t for t in turns if isinstance(t.played[0], k)] for n, k in kinds.items()}
    return ", ".join(
        f"{sum(bool(turn.mark) for turn in each)} of {len(each)} {name}"
        for name, each in by_kind.items()
        if each
    )


def measure(options: Mapping[str, object], games: int) -> bool:
    """Returns whether every review kept to its time."""
    hards, easys, drops, times = list[Turn](), list[Turn](), list[float](), list[float]()
    found: dict[str, list[bool]] = {}
    for number in range(games):
        game = played(options, number)
        began, reviewed = process_time(), review(JUDGE, game.record())
        times.append(process_time() - began)
        for turn in reviewed.turns:
            (hards if turn.seat == number % 2 + 1 else easys).append(turn)
            if turn.mark and isinstance(turn.played[0], Direction):
                before, after = (reviewed.chance(turn.seat, turn.start + n) for n in (0, 1))
                drops.append(before - after)
        for name, marked in planted(game):
            found.setdefault(name, []).append(marked)
    print(f"{options}: {games} reviews, median {median(times):.1f} s, at most {max(times):.1f}")
    print(f"  marked for hard: {_marked(hards)}\n  marked for easy: {_marked(easys)}")
    if drops:
        fell = sum(drop > 0 for drop in drops)
        print(f"  the chart fell at {fell} of {len(drops)}, by {100 * fmean(drops):.0f} points")
    for name, marks in found.items():
        print(f"  {name}: {sum(marks)} of {len(marks)} marked")
    return max(times) <= MOST_SECONDS


def main() -> bool:
    met = []
    for moves, trail in product(MOVES, (False, True)):
        options = {"moves": moves, "trail": trail}
        met += [measure(options, GAMES[moves]), measure(options | LARGEST, 2)]
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
