from collections import deque
from dataclasses import replace

import pytest

from bot.games import Direction, Illegal, Outcome, Square, new_game, replay
from bot.games.position import Wager
from tests.support.cases import record_of
from tests.support.random_play import BLOCKADE, random_game


def pitch(drawing):
    """Seat 1 to step, some turns in. The drawing is the top left of the default pitch."""
    rows = [row.split() for row in drawing.strip().splitlines()]
    marks = [(mark, Square(c, r)) for r, row in enumerate(rows) for c, mark in enumerate(row)]
    return replace(
        new_game("blockade").position,
        tokens=tuple(square for mark, square in sorted(marks) if mark in "12"),
        bagballs={square: 1 for mark, square in marks if mark == "o"},
        turns=4,
    )


def steps(position):
    return {str(way): str(tile) for way, tile in position.steps.items()}


def play(*actions, **options):
    return replay({"game": "blockade", "options": options, "actions": actions})


def test_a_step_toward_the_opponent_jumps_them():
    position = pitch("""
        . o . . .
        . 1 2 . .
    """)
    assert steps(position) == {"e": "d2", "s": "b3", "w": "a2"}


def test_a_bagball_behind_the_opponent_stops_the_jump():
    position = pitch("""
        . . . . .
        . 1 2 o .
    """)
    assert set(steps(position)) == {"n", "s", "w"}


def test_an_opponent_on_the_goal_is_no_defence_even_with_a_bagball_behind():
    position = pitch("""
        .
        .
        .
        .
        . . . . . . . . . . 1 2 o
    """)
    assert steps(position)["e"] == "l5"


def test_a_route_does_not_wrap_round_the_edge():
    position = pitch("""
        . . . . . . . . . . . . . 2
        1
    """)
    assert [position.route(1), position.route(2)] == [14, 15]


@pytest.mark.parametrize("set_up", BLOCKADE[::3])
def test_routes_agree_with_a_plain_search(set_up):
    for game in list(random_game(set_up, seed=5))[::7]:
        position = game.position
        for seat in position.seats:
            far = {position.pitch.goal(seat): 0}
            queue = deque(far)
            while queue:
                tile = queue.popleft()
                for near in map(tile.toward, Direction):
                    if position.pitch.grid.holds(near) and not (
                        near in far or near in position.bagballs
                    ):
                        far[near] = far[tile] + 1
                        queue.append(near)
            way = position.ways[seat - 1]
            assert [far[tile] for tile in way] == list(range(far[position.tokens[seat - 1]]))[::-1]


def test_a_step_can_be_taken_back_only_while_its_bagball_is_due():
    before = play("1 e", "1 a1")
    assert before.play("2 n").undo(2) == before
    for game, seat in [(before, 1), (before, 2), (before.play("2 n"), 1)]:
        with pytest.raises(Illegal, match="nothing_to_undo"):
            game.undo(seat)


def test_a_player_who_could_not_step_has_nothing_to_take_back():
    record = record_of("A player with no legal step stays put")
    stuck = replay({**record, "actions": record["actions"][:-1]}).position
    assert stuck.bagball_due
    assert not stuck.can_undo(stuck.mover)


@pytest.mark.parametrize(("margin", "paid"), [(1, 10), (5, 50), (12, 120), (30, 300), (31, 300)])
def test_the_loser_pays_stake_times_margin_up_to_the_cap(margin, paid):
    over = replace(new_game("blockade").position, outcome=Outcome((2,), "goal", margin))
    assert over.winnings(Wager(10, 30)) == (-paid, paid)


@pytest.mark.parametrize(
    ("experience", "order"), [([0, 0], [0, 1]), ([3, 2], [1, 0]), ([1, 2], [0, 1])]
)
def test_seat_1_goes_to_the_less_experienced_and_else_to_the_challenger(experience, order):
    assert new_game("blockade").position.seating(experience, None) == order
