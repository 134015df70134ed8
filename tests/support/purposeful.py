"""Players who agree to end a game soon: one seat, the runner, is let through."""

from contextlib import suppress
from math import ceil

from bot.games import Action, Direction, Hand, Roll
from bot.games.sales import morra
from bot.games.sales.rules import Due

BEAMS = (6, 60)
"""How many positions the search for a way out keeps after each move: first few, then many."""
LONGEST_WAY = 20


class NoWayOut(Exception):
    """Trail, or its own things, can shut a token in."""


def short_race(position, dice):
    """The written actions that end a game of Blockade."""
    return list(_played_out(position, Racers(dice.choice(position.seats), dice)))


def short_spree(position, dice):
    """The written actions that end a game of Season Sales whose things are laid."""
    games = []
    for runner in dice.sample(position.seats, len(position.seats)):
        with suppress(NoWayOut):
            games.append(list(_played_out(position, Shoppers(runner, dice))))
    assert games, "no seat finds a way out"
    return min(games, key=len)


def _played_out(position, players):
    while not position.outcome:
        action = players.act(position)
        position = position.play(action)
        yield str(action)


class Racers:
    """The runner takes a shortest route, which no bagball touches. The other wanders."""

    def __init__(self, runner, dice):
        self.runner, self.dice = runner, dice

    def act(self, position):
        seat = position.mover
        if position.bagball_due:
            way = position.ways[self.runner - 1]
            return Action(seat, self.dice.choice([t for t in position.legal(seat) if t not in way]))
        steps = [Action(seat, step) for step in position.legal(seat)]
        if seat == self.runner:
            return min(steps, key=lambda step: position.play(step).route(seat))
        return self.dice.choice(steps)


class Shoppers:
    """The rolls and hands give the runner the lengths it wants. The others keep out of its way."""

    def __init__(self, runner, dice):
        self.runner, self.dice = runner, dice
        self.way = []
        """The runner's moves still to come, each a direction and a length."""
        self.hands = {}
        self.pips = None

    def act(self, position):
        if position.due is Due.ROLL:
            return Action(None, Roll(self.pips))
        if position.due is Due.HANDS:
            if not position.sealed:
                self.hands = self._hands(position)
            return Action(position.waiting[0], self.hands[position.waiting[0]])
        if position.mover == self.runner:
            heading, self.pips = self._planned(position)
            del self.way[0]
        else:
            heading, self.pips = self._aside(position), 1
        return Action(position.mover, heading)

    def _planned(self, position):
        if not _leads_out(position.floor, self.runner, self.way):
            self.way = _way_out(position.floor, self.runner)
        return self.way[0]

    def _aside(self, position):
        def harmless(heading):
            floor, _ = position.floor.dash(position.mover, heading, 1)
            return _leads_out(floor, self.runner, self.way)

        return max(position.legal(position.mover), key=harmless)

    def _hands(self, position):
        shop, seats = position.shop, position.still_in
        fingers = {seat: self.dice.choice(morra.fingers(shop)) for seat in seats}
        _, fingers[self.runner] = self._planned(position)
        total = sum(fingers.values())

        def guess(seat):
            wrong = [g for g in morra.guesses(shop, len(seats), fingers[seat]) if g != total]
            return total if seat == self.runner else self.dice.choice(wrong)

        return {seat: Hand(fingers[seat], guess(seat)) for seat in seats}


def _leads_out(floor, seat, way):
    for heading, length in way:
        if heading not in floor.directions(seat):
            return False
        floor, _ = floor.dash(seat, heading, length)
    return floor.tokens[seat - 1] is None


def _way_out(floor, seat):
    for width in BEAMS:
        if way := _search(floor, seat, width):
            return way
    raise NoWayOut


def _search(floor, seat, width):
    longest = morra.MOST_FINGERS if floor.shop.morra else 6
    moves = [(heading, length) for heading in Direction for length in range(1, longest + 1)]
    beam = [(floor, [])]
    for _ in range(LONGEST_WAY):
        reached = {}
        for before, way in beam:
            legal = before.directions(seat)
            for move in (move for move in moves if move[0] in legal):
                after, dash = before.dash(seat, *move)
                if dash.left_by:
                    return [*way, move]
                reached.setdefault((dash.path[-1], after.collected), (after, [*way, move]))
        beam = sorted(reached.values(), key=lambda each: _to_go(each[0], seat, longest))[:width]
    return None


def _to_go(floor, seat, longest):
    """A guess at the moves left: past the nearest things that are still needed, then out."""

    def moves(one, other):
        gaps = abs(one.column - other.column), abs(one.row - other.row)
        return sum(ceil(gap / longest) for gap in gaps)

    at, total = floor.tokens[seat - 1], 0
    things = [square for square, owner in floor.things.items() if owner != seat]
    needed = 0 if floor.exit_open(seat) else floor.shop.players - floor.collected[seat - 1]
    for _ in range(min(needed, len(things))):
        nearest = min(things, key=lambda thing: moves(at, thing))
        things.remove(nearest)
        at, total = nearest, total + moves(at, nearest)
    return total + moves(at, floor.shop.exit(seat))
