"""What a position is worth without looking ahead, as the log of the odds that the mover wins."""

from math import sqrt
from operator import mul

from bot.computer.blockade.terrain import Terrain
from bot.computer.blockade.weights import Weights

TILE = 0.7
"""The worth of each tile of lead, once the bagballs are gone."""
_LONGEST_DETOUR = 16
_MOST_REMEMBERED = 20_000

ROUTE_FEATURES = (
    "constant",
    "length",
    "root of length",
    "length with no bagballs",
    "room",
    "root of room",
    "tiles on shortest ways",
    "chokes",
    "chokes that may not be blocked",
    "other chokes around a bagball",
    "detour round the worst gap",
    "detour round all chokes",
    "that, by tiles on shortest ways",
    "no way round all chokes",
    "detour round all gaps",
    "no way round all gaps",
    "clear tiles around the goal",
    "clear tiles within two of the token",
)


def route_features(
    terrain: Terrain, clear: int, token: int, side: int, steps: int
) -> tuple[tuple[float, ...], int]:
    """A player's `ROUTE_FEATURES`, and the chokes that a bagball may go on.

    `steps` is how many it takes before the opponent's last bagball.
    """
    length, paths, chokes, _, room = terrain.way(clear, token, side)
    route, around, goal = terrain.route, terrain.around, terrain.goals[side]
    gaps = terrain.gaps(clear) & ~(terrain.starts | token)
    safe, worst = _try_gaps(terrain, clear, token, side, steps, chokes & gaps, paths, length)
    blockable, gaps = chokes & ~(safe | terrain.starts), gaps ^ safe
    round_chokes = route(clear ^ blockable, token, side) if blockable else length
    round_gaps = route(clear ^ gaps, token, side) if gaps & paths else length
    detour = min(round_chokes - length, _LONGEST_DETOUR) if round_chokes else 0
    row, column = divmod(token.bit_length() - 1, terrain.stride)
    goal_row, goal_column = divmod(goal.bit_length() - 1, terrain.stride)
    features = (
        1,
        length,
        sqrt(length),
        abs(row - goal_row) + abs(column - goal_column),
        room,
        sqrt(room),
        paths.bit_count(),
        chokes.bit_count(),
        safe.bit_count(),
        (blockable & around(terrain.tiles ^ clear)).bit_count() if blockable else 0,
        min(worst, _LONGEST_DETOUR),
        detour,
        detour * paths.bit_count(),
        not round_chokes,
        min(round_gaps - length, _LONGEST_DETOUR) if round_gaps else 0,
        not round_gaps,
        (terrain.around_goals[side] & clear).bit_count(),
        (around(around(token)) & clear).bit_count(),
    )
    return features, blockable


def _try_gaps(
    terrain: Terrain,
    clear: int,
    token: int,
    side: int,
    steps: int,
    gaps: int,
    paths: int,
    length: int,
) -> tuple[int, int]:
    """The gaps that are the only way through, and the longest detour that closing another makes.

    The opponent closes it as late as it can, so that the token has furthest to go back.
    """
    safe = worst = ends = 0
    while gaps:
        ahead = terrain.beside(token) & paths
        if steps and not ahead & gaps:
            token, paths, length, steps = ahead, paths ^ ahead, length - 1, steps - 1
            continue
        gap = ahead & gaps or gaps & -gaps
        gaps ^= gap
        if not gap & ends and (detour := terrain.route(clear ^ gap, token, side)):
            worst = max(worst, detour - length)
            continue
        safe |= gap
        # In a corridor, the tiles at either end of it are the only way too.
        if (beside := terrain.beside(gap) & clear).bit_count() == 2:
            ends |= beside
    return safe, worst


class Evaluation:
    """It remembers each player's part, which turns with the same bagball have in common."""

    def __init__(self, terrain: Terrain, weights: Weights) -> None:
        self._terrain, self._weights = terrain, weights
        self._parts: dict[tuple[int, int, int, bool], tuple[float, int]] = {}

    def worth(self, clear: int, token: int, other: int, side: int, balls: int) -> float:
        """To the player of `token`, whose turn it is. `balls` are those in both hands."""
        if not balls:
            way = self._terrain.way
            return TILE * (way(clear, other, 1 - side)[0] - way(clear, token, side)[0] + 0.5)
        own = self.part(clear, token, side, balls, True)
        return own[0] + self.part(clear, other, 1 - side, balls, False)[0]

    def part(self, clear: int, token: int, side: int, balls: int, moves: bool) -> tuple[float, int]:
        """What one player's route adds to the worth, and the chokes that a bagball may go on."""
        key = clear, token, side, moves
        if part := self._parts.get(key):
            return part
        if len(self._parts) > _MOST_REMEMBERED:
            self._parts.clear()
            self._terrain.forget()
        weights = (self._weights.mover if moves else self._weights.waiter)[balls]
        steps = steps_before_last_ball(balls, moves)
        features, blockable = route_features(self._terrain, clear, token, side, steps)
        part = self._parts[key] = sum(map(mul, weights, features)), blockable
        return part


def steps_before_last_ball(balls: int, moves: bool) -> int:
    """Of a player who is, or is not, about to move. The bagball is the opponent's."""
    return balls // 2 if moves else (balls - 1) // 2
