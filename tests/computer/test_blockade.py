from dataclasses import replace
from random import Random

import pytest

from benchmarks import blockade_rivals
from benchmarks.strength import at_random
from bot.computer.blockade import evaluation, search
from bot.computer.blockade.terrain import Terrain
from bot.games import Action, Direction, Outcome, Square, new_game
from bot.games.blockade.rules import TURN_LIMIT
from bot.games.levels import Level
from tests.support.pitches import SMALL, pitch, winning_steps
from tests.support.random_play import BLOCKADE, random_game, set_up_id
from tests.support.thinking import EASY, HARD, NORMAL, budget, chosen, computer, played_out, wins

pytestmark = pytest.mark.slow


def steps(position, level=HARD):
    return {str(chosen(position, level, looks=20_000, seed=seed)[0]) for seed in range(4)}


BEND = """
    o o o . 1 2 o o o o
    o o + . o . . + o o
    o o o o o . o o o o
"""
RACES = {
    "it gives no jump away": (
        pitch("""
            o o . o o o o o o o
            o o + . 1 . o + o o
            o o o . . . 2 . o o
            o o o o . . o o o o
        """),
        "s",
    ),
    "from behind, it stands where it will get a jump": (
        pitch("""
            o o . . . . o o o o
            o o + . . . o + . o
            o o o o o 1 . o . o
            o o o . 2 . . . . o
        """),
        "s",
    ),
    "from behind, it blocks the corridor's mouth": (
        pitch("""
            o o o o o o o o o o
            o o + o 2 o o + o o
            o o . . . . . . o o
            o o o o 1 . o o o o
        """),
        "n",
    ),
    "positions have come up before": (
        pitch(
            """
            o o . 1 2 . . . . o
            o o + . . . o + . o
            """,
            *"seeenwse",
        ),
        "n",
    ),
}


@pytest.mark.parametrize(("position", "step"), RACES.values(), ids=RACES)
def test_hard_finds_the_one_step_that_wins_a_race(position, step):
    assert winning_steps(position) == steps(position) == {step}


@pytest.mark.parametrize("turns", [40, TURN_LIMIT - 6, TURN_LIMIT - 2])
def test_hard_never_spoils_a_won_corridor(turns):
    dice, corridor, checked = Random(1), pitch(BEND, turns=turns), 0
    tiles = [at for at in SMALL.pitch.grid.squares() if at not in corridor.bagballs]
    for _ in range(300):
        tokens = tuple(dice.sample([at for at in tiles if at not in SMALL.pitch.starts], 2))
        position = replace(corridor, tokens=tokens, begun=((tokens, 1),))
        for _ in range(dice.randrange(9)):
            if not position.outcome and position.steps:
                position = position.play(Action(position.mover, dice.choice(list(position.steps))))
        if not position.outcome and (winning := winning_steps(position)):
            assert str(chosen(position, looks=20_000)[0]) in winning
            checked += len(winning) < len(position.steps)
    assert checked


LEVEL_PEGGING = """
    o o o 1 . 2 o o o o
    o o + . o . . + o o
    o o o o o . o o o o
"""
ROUND_THE_BEND = """
    o o o 1 . . o o o o
    o o + . o 2 . + o o
    o o o o o . o o o o
"""


@pytest.mark.parametrize("level", [NORMAL, HARD])
def test_it_takes_a_third_repetition_that_wins(level):
    position = pitch(LEVEL_PEGGING, *"ssnnssn")
    assert position.play(Action(2, Direction.NORTH)).outcome == Outcome((2,), "race", 1)
    assert winning_steps(position) == steps(position, level) == {"n"}


@pytest.mark.parametrize("level", Level)
def test_it_shuns_a_third_repetition_that_loses(level):
    position = pitch(ROUND_THE_BEND, *"snnssnn")
    assert position.play(Action(2, Direction.SOUTH)).outcome == Outcome((1,), "race", 1)
    assert steps(position, level) == {"w"}


@pytest.mark.parametrize("level", Level)
def test_far_behind_it_walks_home_and_does_not_trail_after_the_leader(level):
    position = pitch("""
        o . . . 2 1 . . . o
        o . + o o o o + . o
    """)
    position = position.play(Action(1, Direction.EAST))
    assert steps(position, level) == {"w"}


def test_blocked_in_a_corridor_by_one_who_is_behind_it_wins_against_every_defence():
    def ends(position):
        if position.outcome:
            yield position.outcome
            return
        for step in chosen(position, looks=20_000) if position.mover == 1 else position.steps:
            yield from ends(position.play(Action(position.mover, step)))

    position = pitch("""
        o o o o o 2 . . o o
        o o + . o 1 o + o o
        o o o . . . o o o o
    """)
    outcomes = list(ends(position))
    assert {outcome.winners for outcome in outcomes} == {(1,)}
    assert "race" in {outcome.reason for outcome in outcomes}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("balls", [0, 5])
def test_every_level_steps_onto_its_goal(level, balls):
    position = pitch(
        """
        o o . . . . . . o o
        o o + . 2 . 1 + o o
        """,
        balls=balls,
    )
    for seed in range(5):
        assert chosen(position, level, seed=seed) == (Direction.EAST,)


def test_hard_blocks_a_token_that_is_about_to_win():
    position = pitch(
        """
        o . . . . . . . . o
        o . + . 2 . . + . o
        o . . . . 1 . . . o
        """,
        balls=1,
    )
    assert (position.route(1), position.route(2)) == (3, 2)
    assert chosen(position)[1] == Square(3, 3)


@pytest.mark.parametrize("set_up", BLOCKADE[::3], ids=set_up_id)
def test_its_bitboards_agree_with_the_rules(set_up):
    for game in list(random_game(set_up, seed=2))[:140]:
        position = game.position
        if position.outcome or position.bagball_due:
            continue
        pitch, side = position.pitch, position.mover - 1
        terrain, clear = Terrain(pitch), pitch.open_tiles(position.bagballs)
        token, other = (pitch.bit(position.tokens[each]) for each in (side, 1 - side))
        landings = terrain.landings(clear, token, other, side)
        assert set(map(pitch.tile, landings)) == set(position.steps.values())
        length, _, chokes, *_ = terrain.way(clear, token, side)
        assert length == terrain.distances(clear, side)[token] == position.route(side + 1)
        for tile in map(pitch.bit, position.ways[side][:-1]):
            detour = terrain.route(clear ^ tile, token, side)
            assert bool(tile & chokes) == (detour != length)
            assert detour or tile & terrain.gaps(clear)


@pytest.mark.parametrize(
    ("player", "rival", "games", "least"),
    [
        (computer(EASY, 0), at_random, 10, 10),
        (blockade_rivals.runner, computer(EASY, 0), 20, 7),
        (computer(NORMAL, 500), computer(EASY, 0), 20, 15),
        (computer(HARD, 800), blockade_rivals.greedy, 12, 11),
    ],
    ids=["easy has a purpose", "a first-timer can beat easy", "normal beats easy", "hard wins"],
)
def test_strength(player, rival, games, least):
    assert wins(new_game("blockade").position, player, rival, games) >= least


def test_a_long_search_that_forgets_what_it_has_worked_out_still_chooses_the_same(monkeypatch):
    position = new_game("blockade").play("1 e").play("1 h5").play("2 n").play("2 f5").position
    remembering = search.Search(position, budget(10**6))
    remembering.deepen(2)
    for module in (search, evaluation):
        monkeypatch.setattr(module, "_MOST_REMEMBERED", 5)
    forgetting = search.Search(position, budget(10**6))
    forgetting.deepen(2)
    assert forgetting.best == remembering.best
    assert len(forgetting._table) <= 6 < len(remembering._table)
    assert len(forgetting._evaluation._parts) <= 6 < len(remembering._evaluation._parts)


def test_two_hard_players_bring_a_game_to_its_end_without_dawdling():
    *_, end = played_out(SMALL, [computer(HARD, 200)] * 2)
    assert end.turns < 80
