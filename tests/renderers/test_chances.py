from dataclasses import replace

import pytest

from renderers import ChancesScene, ChartMark
from renderers.chances import point_of
from renderers.palette import tint
from renderers.picture import frame
from tests.renderers.pictures import BLUE, YELLOW, cards

SWINGING = ChancesScene(
    cards=cards(2), tokens=(), chances=(0.5, 0.9, 0.9, 0.1, 0.1), levels=("50%", "100%")
)


def colour_at(scene, turn, chance, across=0):
    x, y = point_of(scene, turn, chance)
    return frame(scene).convert("RGB").getpixel((round(x) + across, round(y)))


def test_the_leaders_colour_fills_from_the_middle_to_the_line():
    assert colour_at(SWINGING, 1.5, 0.7) == tint(1, 0.55)
    assert colour_at(SWINGING, 3.5, 0.3) == tint(2, 0.55)
    beyond = [(1.5, 0.95), (1.5, 0.3), (3.5, 0.7), (3.5, 0.05)]
    assert {colour_at(SWINGING, *each) for each in beyond}.isdisjoint(
        [tint(1, 0.55), tint(2, 0.55)]
    )


@pytest.mark.parametrize(("seat", "colour"), [(1, YELLOW), (2, BLUE)])
def test_a_mark_sits_on_its_turn_in_its_players_colour(seat, colour):
    marked = replace(SWINGING, marks=(ChartMark(turn=3, seat=seat, label="?"),))
    assert colour_at(marked, 3, 0.1, across=-12) == colour != colour_at(SWINGING, 3, 0.1, -12)


@pytest.mark.parametrize("turns", [1, 11, 200, 1500])
def test_a_game_of_any_length_fits_the_same_picture(turns):
    scene = replace(SWINGING, chances=tuple(n % 2 for n in range(turns + 1)), decisive=turns)
    assert frame(scene).size == frame(SWINGING).size
