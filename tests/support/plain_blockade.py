"""A plain solver of Blockade's endings, with its own few lines of rules.

It shares no code with the search that made the puzzles, so that it can prove them again.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.games.blockade import Blockade

Tile = tuple[int, int]
STEPS = {"n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0)}
TURN_LIMIT = 200


class State(NamedTuple):
    """At the start of a turn. Each pair has the mover's first."""

    clear: frozenset[Tile]
    tokens: tuple[Tile, Tile]
    goals: tuple[Tile, Tile]
    balls: tuple[int, int]
    turns: int
    earlier: tuple[tuple[tuple[Tile, Tile], int], ...]


def state_of(view: Blockade) -> State:
    def movers_first(pair, mover=view.mover):
        return tuple(pair if mover == 1 else pair[::-1])

    return State(
        frozenset(view.pitch.grid.squares()) - set(view.bagballs),
        movers_first(view.tokens),
        movers_first(view.pitch.starts[::-1]),
        movers_first(view.balls_left),
        view.turns,
        tuple((movers_first(tokens, mover), mover - 1) for tokens, mover in view.begun[:-1]),
    )


@lru_cache(maxsize=4096)
def distances(clear: frozenset[Tile], goal: Tile) -> dict[Tile, int]:
    found, queue = {goal: 0}, [goal]
    for x, y in queue:
        for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if tile in clear and tile not in found:
                found[tile] = found[x, y] + 1
                queue.append(tile)
    return found


def route(state: State, player: int) -> int:
    return distances(state.clear, state.goals[player])[state.tokens[player]]


def mover_leads(state: State) -> bool:
    return route(state, 0) <= route(state, 1)


def steps(state: State) -> list[tuple[str, Tile]]:
    """Each with where it lands, nearest the goal first. A token with none stays put."""
    ((x, y), other), goal, found = state.tokens, state.goals[0], []
    for name, (across, down) in STEPS.items():
        tile = x + across, y + down
        if tile == other and tile != goal:
            tile = x + 2 * across, y + 2 * down
        if tile in state.clear:
            found.append((name, tile))
    return sorted(found, key=lambda step: distances(state.clear, goal)[step[1]]) or [("", (x, y))]


def after(state: State, landing: Tile, bagball: Tile | None = None) -> State:
    return State(
        state.clear - {bagball} if bagball else state.clear,
        (state.tokens[1], landing),
        state.goals[::-1],
        (state.balls[1], state.balls[0] - bool(bagball)),
        state.turns + 1,
        () if bagball else (*state.earlier, (state.tokens, state.turns % 2)),
    )


def may_drop(state: State, landing: Tile, tile: Tile) -> bool:
    other = state.tokens[1]
    if tile not in state.clear or tile in (landing, other, *state.goals):
        return False
    own, theirs = (distances(state.clear - {tile}, goal) for goal in state.goals)
    return landing in own and other in theirs


def leader_can_just_run(start: State) -> bool:
    """Whether the shortest steps keep the leader ahead, wherever the other goes.

    Every way for a game to end gives it to the one ahead, so such a leader has won.
    """
    leader = 0 if mover_leads(start) else 1
    to_goal, seen, queue = distances(start.clear, start.goals[leader]), set(), [(start, leader)]
    for state, leader in queue:
        if mover_leads(state) != (leader == 0):
            return False
        ahead, behind = state.tokens[leader], state.tokens[1 - leader]
        # Further back than this on the leader's own way, the other can neither block nor jump.
        left_behind = behind not in to_goal or to_goal[behind] > to_goal[ahead] + 2
        if to_goal[ahead] and not left_behind and (state.tokens, leader) not in seen:
            seen.add((state.tokens, leader))
            tried = steps(state)[:1] if leader == 0 else steps(state)
            queue += [(after(state, landing), 1 - leader) for _, landing in tried]
    return True


class PlainSolver:
    def __init__(self, view: Blockade) -> None:
        self._seat, self._start = view.mover, state_of(view)
        # By the bagballs in hand, every tile, with the last to win first. It is only for speed.
        self._tiles: dict[tuple[int, int], list[Tile]] = {}

    def mover_wins(self) -> bool:
        return self._wins(self._start)

    def solutions(self) -> list[list[str]]:
        """Every winning turn, as a record writes it."""
        return sorted(
            [f"{self._seat} {move}" for move in (step, tile and name_of(tile)) if move]
            for step, tile, state in self._turns(self._start)
            if not self._wins(state)
        )

    def _wins(self, state: State) -> bool:
        repeated = state.earlier.count((state.tokens, state.turns % 2)) == 2
        if not route(state, 1) or repeated or state.turns == TURN_LIMIT:
            return mover_leads(state)
        if not any(state.balls) and leader_can_just_run(state):
            return mover_leads(state)
        for _, tile, then in self._turns(state):
            if not self._wins(then):
                if tile:
                    self._tiles[state.balls].sort(key=lambda each: each != tile)
                return True
        return False

    def _turns(self, state: State) -> Iterator[tuple[str, Tile | None, State]]:
        for step, landing in steps(state):
            dropped = False
            if state.balls[0] and landing != state.goals[0]:
                for tile in tuple(self._tiles.setdefault(state.balls, sorted(self._start.clear))):
                    if may_drop(state, landing, tile):
                        dropped = True
                        yield step, tile, after(state, landing, tile)
            if not dropped:
                yield step, None, after(state, landing)


def name_of(tile: Tile) -> str:
    return f"{chr(ord('a') + tile[0])}{tile[1] + 1}"
