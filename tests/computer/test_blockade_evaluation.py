from dataclasses import replace
from itertools import islice, product

import pytest

from bot.computer.blockade.evaluation import ROUTE_FEATURES, route_features
from bot.computer.blockade.judge import CHANCE_FEATURES, worth_as_chance
from bot.computer.blockade.shortlist import TILE_FEATURES
from bot.computer.blockade.terrain import Terrain, bits
from bot.computer.blockade.weights import WEIGHTS, stage_shares
from bot.games import Square
from tests.support.pitches import SMALL, pitch
from tests.support.random_play import BLOCKADE, random_game


def features(view, steps):
    clear, token = view.pitch.open_tiles(view.bagballs), view.pitch.bit(view.tokens[0])
    found, _ = route_features(Terrain(view.pitch), clear, token, 0, steps)
    return dict(zip(ROUTE_FEATURES, found, strict=True))


def test_the_weights_are_for_the_features_that_the_code_has():
    assert {title: tuple(table) for title, table in WEIGHTS.tables.items()} == {
        "mover": ROUTE_FEATURES,
        "waiter": ROUTE_FEATURES,
        "tiles": TILE_FEATURES,
        "chance": CHANCE_FEATURES,
    }


def test_a_weight_changes_evenly_between_stages():
    assert stage_shares(1) == [1, 0, 0, 0]
    assert stage_shares(2) == pytest.approx([2 / 3, 1 / 3, 0, 0])
    assert stage_shares(30) == [0, 0, 0, 1]


@pytest.mark.parametrize("balls", [1, 2, 4, 11, 20, 30])
def test_a_greater_worth_is_a_greater_chance(balls):
    view = replace(SMALL, balls_left=(balls // 2, balls - balls // 2))
    chances = [worth_as_chance(view, worth / 2) for worth in range(-30, 31)]
    assert chances == sorted(set(chances))


def test_a_gap_is_closed_as_late_as_the_bagballs_allow():
    view = pitch("""
        o o . . . . . . o o
        o o + o o o o + o o
        o o . o o o o . o o
        o 2 . 1 . . . . o o
    """)
    assert features(view, 0)["length"] == 6
    detours = [features(view, steps)["detour round the worst gap"] for steps in (0, 1, 4, 9)]
    assert detours == [4, 6, 12, 12]


def test_the_chokes_that_may_not_be_blocked_are_those_that_the_rules_forbid():
    safe = 0
    for game in islice(random_game(BLOCKADE[0], seed=2), 30, 150, 3):
        view = game.position
        terrain, clear = Terrain(view.pitch), view.pitch.open_tiles(view.bagballs)
        token, goal = view.tokens[0], view.pitch.goal(1)
        chokes = terrain.way(clear, view.pitch.bit(token), 0)[2] & ~terrain.starts
        cuts = sum(view.pitch.cuts(view.pitch.tile(at), token, goal, clear) for at in bits(chokes))
        assert features(view, view.turns % 5)["chokes that may not be blocked"] == cuts
        safe += cuts
    assert safe


def test_a_tile_is_a_gap_if_its_neighbours_have_no_way_round_it():
    """So no other tile can cut a player off, and the search need not check."""
    terrain, tile = Terrain(SMALL.pitch), SMALL.pitch.bit(Square(4, 3))
    ring = list(bits(terrain.around(tile) ^ tile))
    for present in product((0, 1), repeat=8):
        clear = sum(bit * there for bit, there in zip(ring, present, strict=True))
        neighbours = terrain.beside(tile) & clear
        reached = neighbours & -neighbours
        for _ in ring:
            reached |= terrain.beside(reached) & clear
        assert bool(terrain.gaps(clear | tile) & tile) == bool(neighbours & ~reached)
