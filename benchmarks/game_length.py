"""How long Season Sales lasts with each kind of `moves`: `python -m benchmarks.game_length`.

Two greedy players meet in the default shop. Things are laid, and hands thrown, at random.
"""

from collections import Counter
from random import Random
from statistics import quantiles

from benchmarks.sales_rivals import greedy
from bot.games import Action
from bot.games.sales import Sales
from bot.games.sales.shop import MOVES

GAMES = 1000
SEED = 1


def played_out(moves: str, dice: Random) -> Sales:
    position = Sales.start({"moves": moves})
    while not position.outcome:
        if not (action := position.chance(dice)):
            seat = position.waiting[0]
            (move,) = greedy(position, seat, dice)
            action = Action(seat, move)
        position = position.play(action)
    return position


def length(end: Sales) -> int:
    """Rounds of morra, or seat 1's turns with the die. One that is under way counts."""
    if not end.shop.morra:
        return (end.played + 1) // 2
    return end.round if end.outcome and end.outcome.reason == "exit" else end.played


def main() -> None:
    print(f"{GAMES} games of each, seed {SEED}")
    print(f"{'moves':12} {'counted in':11} {'10th':>5} {'median':>7} {'90th':>5}  endings")
    for moves in MOVES:
        dice = Random(SEED)
        ends = [played_out(moves, dice) for _ in range(GAMES)]
        low, _, _, _, median, _, _, _, high = quantiles(map(length, ends), n=10)
        reasons = Counter(end.outcome.reason for end in ends if end.outcome)
        endings = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
        unit = "turns each" if moves == "dice" else "rounds"
        print(f"{moves:12} {unit:11} {low:5.0f} {median:7.0f} {high:5.0f}  {endings}")


if __name__ == "__main__":
    main()
