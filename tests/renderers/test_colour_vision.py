"""The seats can be told apart by someone who sees colour poorly, or not at all."""

from itertools import combinations

import pytest
from coloraide import Color
from PIL import Image, ImageChops

from renderers import Piece
from tests.renderers.pictures import SEAT_COLOURS, cell, sales

VISIONS = ["typical", "protan", "deutan", "tritan"]
CLEARLY_APART = 12
"""CIEDE2000, where about 2 is the least difference that shows."""
CLEAR_OF_THE_GROUND = 3
"""The contrast ratio that WCAG asks of graphics."""
DISCORD_THEMES = ["#ffffff", "#323339", "#1a1a1e", "#070709"]
PLACES = {1: "b2", 2: "d2", 3: "f2", 4: "h2"}
ONE_EACH = tuple(Piece(seat, cell(name)) for seat, name in PLACES.items())


def seen(colour, vision="typical"):
    colour = Color("srgb", [channel / 255 for channel in colour])
    return colour if vision == "typical" else colour.filter(vision, 1).fit("srgb")


def commonest(picture, box):
    """The colour that most of the box's bright pixels have."""
    found = picture.image.crop(box).getcolors(256)
    return max((count, each) for count, each in found if max(each) > 150)[1]


@pytest.mark.parametrize("vision", VISIONS)
def test_the_seats_colours_stay_apart_and_clear_of_the_pavement(vision):
    picture = sales(things=ONE_EACH)
    drawn = {seat: commonest(picture, picture.square(name)) for seat, name in PLACES.items()}
    assert drawn == SEAT_COLOURS
    ground = picture.image.crop(picture.square("d6")).resize((1, 1)).getpixel((0, 0))
    for one, other in combinations(drawn.values(), 2):
        assert seen(one, vision).delta_e(seen(other, vision), method="2000") > CLEARLY_APART
    for colour in drawn.values():
        assert seen(colour, vision).contrast(seen(ground, vision)) > CLEAR_OF_THE_GROUND


def test_the_simulation_confuses_red_with_green():
    red, green = (200, 80, 60), (110, 130, 50)
    assert seen(red).delta_e(seen(green), method="2000") > 3 * CLEARLY_APART
    assert seen(red, "deutan").delta_e(seen(green, "deutan"), method="2000") < CLEARLY_APART


@pytest.mark.parametrize("side", [8, 16])
def test_tokens_differ_in_outline_and_in_number_without_any_colour(side):
    picture = sales(side=side, tokens=ONE_EACH)
    white = picture.image.convert("RGB").split()
    white = ImageChops.darker(white[0], white[2]).point(lambda level: 255 * (level > 215))

    def overlap(one, other, inset):
        a, b = (white.crop(picture.square(name, inset)) for name in (one, other))
        both, either = ImageChops.darker(a, b), ImageChops.lighter(a, b)
        return both.histogram()[255] / either.histogram()[255]

    for one, other in combinations(PLACES.values(), 2):
        assert overlap(one, other, inset=-0.2) < 0.5
        assert overlap(one, other, inset=0.3) < 0.6


@pytest.mark.parametrize("theme", DISCORD_THEMES)
def test_the_picture_has_an_edge_in_each_of_discords_themes(theme):
    image = sales().image
    width, height = image.size
    for side in ((0, 0, width, 2), (0, 0, 2, height), (width - 2, 0, width, height)):
        edge = image.crop(side).resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
        assert seen(edge).contrast(theme) > CLEAR_OF_THE_GROUND
