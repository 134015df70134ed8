"""How long Season Sales lasts with each kind of `moves`: `python -m benchmarks.game_length`.

Two greedy players meet in the default shop. Things are laid, and hands thrown, at random.
"""

from collections import Counter
from random import Random
from statistics import fmean, quantiles

from bot.games import Action, Direction, Square
from bot.games.sales import Sales
from bot.games.sales.floor import Floor
from bot.games.sales.rules import Due
from bot.games.sales.shop import MOVES

GAMES = 1000
SEED = 1
PIPS = range(1, 7)

WIN = 100
THING = 10
"""What a thing is worth, in squares."""
TURN = 3
"""What it costs, in squares, not to be in line with a target."""


def distance(token: Square, target: Square) -> int:
    across, down = abs(token.column - target.column), abs(token.row - target.row)
    return across + down + (TURN if across and down else 0)


def worth(before: Floor, seat: int, heading: Direction, steps: int) -> int:
    """Things held, less the way to the next: or to the exit, when ahead or when none is left."""
    floor, dash = before.dash(seat, heading, steps)
    own, others = floor.collected[seat - 1], floor.collected[2 - seat]
    wanted = [square for square, owner in floor.things.items() if owner != seat]
    if dash.left_by:
        return WIN if own >= others else -WIN
    ahead = before.collected[seat - 1] > others
    targets = [floor.shop.exit(seat)] if ahead or not wanted else wanted
    return THING * own - min(distance(floor.token(seat), target) for target in targets)


def greedy(position: Sales, dice: Random) -> Direction:
    """The best direction for the fingers shown, or on average over the die."""
    seat, floor = position.mover, position.floor
    lengths = [position.reveal.hands[seat].fingers] if position.reveal else PIPS
    headings = dice.sample(list(Direction), len(Direction))  # so that ties fall at random
    return max(headings, key=lambda h: fmean(worth(floor, seat, h, n) for n in lengths))


def played_out(moves: str, dice: Random) -> Sales:
    position = Sales.start({"moves": moves})
    while not position.outcome:
        if not (action := position.chance(dice)):
            seat = position.waiting[0]
            choosing = position.due is Due.DIRECTION
            move = greedy(position, dice) if choosing else dice.choice(position.legal(seat))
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
