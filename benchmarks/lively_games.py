"""Seeded games that look like real ones, for drawing, and the longest that the rules allow."""

from collections.abc import Iterator, Mapping
from random import Random

from bot.games import Action, Direction, Game, Hand, Square, new_game
from bot.games.actions import Move
from bot.games.blockade.rules import Blockade, other
from bot.games.sales.rules import Due, Sales

_TRIED_TILES = 20


def lively_game(name: str, options: Mapping[str, object], seed: int) -> Iterator[Game]:
    """The game at its start and after each action."""
    dice, game = Random(seed), new_game(name, options)
    yield game
    while not game.outcome:
        position = game.position
        if not (action := position.chance(dice)):
            seat = dice.choice(position.waiting)
            moves = dice.sample(position.legal(seat), len(position.legal(seat)))
            if isinstance(position, Blockade):
                moves = [_racers_move(position, moves)]
            elif isinstance(position, Sales) and position.due is Due.DIRECTION:
                moves = [_shoppers_move(position, dice)]
            action = Action(seat, moves[0])
        game = game.play(action)
        yield game


def _racers_move(position: Blockade, moves: list[Move]) -> Move:
    """What adds most to the mover's lead, among the tiles on and beside the other's route."""
    seat = position.mover
    way = position.ways[other(seat) - 1]
    near = {*way, *(tile.toward(d) for tile in position.bagballs for d in Direction)}
    tried = sorted(moves, key=lambda move: isinstance(move, Square) and move not in near)

    def lead(move: Move) -> int:
        after = position.play(Action(seat, move))
        return after.route(other(seat)) - after.route(seat)

    return max(tried[:_TRIED_TILES], key=lead)


def _shoppers_move(position: Sales, dice: Random) -> Direction:
    """Toward the nearest thing, or toward the exit when ahead or when none is left."""
    seat, floor = position.mover, position.floor
    wanted = [square for square, owner in floor.things.items() if owner != seat]
    held = floor.collected[seat - 1]
    ahead = held == max(floor.collected) and held >= floor.shop.things_each - 1
    targets = [floor.shop.exit(seat)] if not wanted or (ahead and floor.exit_open(seat)) else wanted
    lengths = [position.reveal.hands[seat].fingers] if position.reveal else range(1, 7)

    def worth(heading: Direction) -> float:
        total = dice.random()
        for length in lengths:
            dash = floor.dash(seat, heading, length)[1]
            column, row = dash.path[-1]
            total += 10 * len(dash.collected) + (50 if ahead else -50) * bool(dash.left_by)
            total -= min(abs(column - to.column) + abs(row - to.row) for to in targets)
        return total

    return max(floor.directions(seat), key=worth)


def longest_spree(side: int, seed: int) -> Game:
    """Season Sales at its limit: for 300 rounds all four guess right, move, and stay inside."""
    dice = Random(seed)
    game = new_game("sales", {"side": side, "players": 4, "moves": "quick-morra"})
    while not game.outcome:
        position = game.position
        assert isinstance(position, Sales)
        if position.due is Due.HANDS:
            shown = {seat: dice.randint(2, 5) for seat in position.seats}
            for seat, fingers in shown.items():
                game = game.play(Action(seat, Hand(fingers, sum(shown.values()))))
            continue
        moves = dice.sample(position.legal(position.mover), 4)
        after = (game.play(Action(position.mover, move)) for move in moves)
        game = next(each for each in after if not each.outcome or each.outcome.reason == "limit")
    return game
