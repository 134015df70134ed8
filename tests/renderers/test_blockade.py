from dataclasses import replace
from itertools import product

import pytest
from PIL import Image, ImageChops

from renderers import Arrow, Choice, Piece
from tests.renderers.pictures import (
    BLUE,
    WHITE,
    YELLOW,
    around,
    blockade,
    cards,
    cell,
    cells,
    inside,
    pieces,
)


def test_each_start_tile_has_the_colour_of_the_seat_heading_for_it():
    picture = blockade()
    assert picture.seats(picture.square("c5")) == {2}
    assert picture.seats(picture.square("l5")) == {1}


def test_a_flag_moves_to_the_corner_when_a_token_stands_on_its_tile():
    picture = blockade(tokens=pieces(1, "c5"))
    corner = picture.near("c5", 0.8, -0.74, reach=4)
    assert 1 in picture.seats(picture.square("c5"))
    assert picture.seats(corner) == {2}
    assert blockade().seats(corner) == set()


@pytest.mark.parametrize(("seat", "name"), [(1, "l5"), (2, "c5")])
def test_a_token_is_darker_than_its_cloth_which_shows_round_it(seat, name):
    def lightness(picture, box):
        return (
            picture.image.crop(box).convert("L").resize((1, 1), Image.Resampling.BOX).tobytes()[0]
        )

    bare, stood_on = blockade(), blockade(tokens=pieces(seat, name))
    corner = bare.near(name, -0.46, -0.42, reach=3)
    assert lightness(stood_on, corner) == lightness(bare, corner) > 150
    assert lightness(stood_on, bare.square(name, 0.25)) < lightness(bare, corner) - 40


@pytest.mark.parametrize("field", ["tokens", "bagballs"])
def test_pieces_lie_on_their_cells_in_their_seats_colours(field):
    picture = blockade(**{field: pieces(1, "a9") + pieces(2, "n1")})
    assert picture.changed_cells(blockade(), inset=0.3) == {"a9", "n1"}
    assert [picture.hue(picture.square(name)) for name in ("a9", "n1")] == [1, 2]


def test_both_tokens_show_on_one_cell():
    picture = blockade(tokens=pieces(1, "g3") + pieces(2, "g3"))
    assert picture.seats(picture.square("g3")) == {1, 2}


def test_the_last_step_and_the_last_bagball_are_marked():
    rest = {"bagballs": pieces(2, "f2 h8"), "tokens": pieces(2, "b3")}
    picture = blockade(last_bagball=cell("h8"), stepped_from=Piece(2, cell("b2")), **rest)
    assert picture.changed_cells(blockade(**rest), inset=0.3) == {"b2"}
    assert picture.seats(picture.square("b2")) == {2}
    rays = [picture.count(WHITE, picture.square(name, -0.2)) for name in ("h8", "f2")]
    assert rays[0] > 100 > rays[1] == 0


def test_footprints_point_the_way_that_the_token_went():
    def inked(went_to):
        picture = blockade(tokens=pieces(1, went_to), stepped_from=Piece(1, cell("g3")))
        box = picture.square("g3", 0)
        return picture.image.crop(box).getchannel("R").point(lambda level: 255 * (level > 180))

    east = inked("i3")
    left, top, right, bottom = east.getbbox()
    assert right - left > bottom - top
    turned = {"g1": east.rotate(90), "e3": east.rotate(180), "g5": east.rotate(270), "i3": east}

    def unlike(one, other):
        return ImageChops.difference(one, other).histogram()[255]

    for went_to in turned:
        assert min(turned, key=lambda each: unlike(turned[each], inked(went_to))) == went_to


@pytest.mark.parametrize(("left", "now"), [("b2", "b3"), ("l5", "l6")])
def test_where_a_bagball_or_a_flag_would_hide_footprints_an_arrowhead_shows_the_step(left, now):
    rest = {"bagballs": pieces(1, "b2"), "tokens": pieces(2, now)}
    picture = blockade(stepped_from=Piece(2, cell(left)), **rest)
    assert inside(picture.changed_box(blockade(**rest)), picture.near(left, 0, 0.34, reach=15))
    assert picture.seats(picture.near(left, 0, 0.3)) == {2}


def test_the_winners_token_wears_the_crown():
    hand = (cards(1)[0], replace(cards(2)[1], winner=True))
    picture = blockade(cards=hand, tokens=pieces(1, "f3") + pieces(2, "h3"))
    assert [picture.seats(picture.near(at, 0, -0.7)) for at in ("f3", "h3")] == [set(), {1}]


def test_each_way_is_dotted_in_its_own_lane():
    tokens = pieces(1, "e2") + pieces(2, "i2")
    picture = blockade(tokens=tokens, ways=pieces(1, "f2 g2 g3") + pieces(2, "h2 g2 g1"))
    assert picture.changed_cells(blockade(tokens=tokens)) == {"f2", "g2", "g3", "h2", "g1"}
    assert picture.seats(picture.near("g2", -0.13, -0.13)) == {1}
    assert picture.seats(picture.near("g2", 0.13, 0.13)) == {2}


@pytest.mark.parametrize(
    ("heading", "x", "y"), [("n", 0, -1), ("s", 0, 1), ("e", 1, 0), ("w", -1, 0)]
)
def test_an_arrow_points_its_way(heading, x, y):
    picture = blockade(arrows=(Arrow(seat=2, cell=cell("g3"), heading=heading),))
    head, tail = (picture.near("g3", x * by, y * by, reach=9) for by in (0.17, -0.17))
    assert picture.changed_cells(blockade()) == {"g3"}
    assert picture.count(BLUE, head) > picture.count(BLUE, tail) > 0


def all_but(names):
    return frozenset(product(range(14), range(9))) - set(cells(names))


def lit_columns(picture):
    return [x for x in range(14) if picture.seats(around(picture.grid.letter(x), 18))]


def test_the_cells_that_only_look_free_are_crossed_and_the_open_columns_lit():
    column_n = " ".join(f"n{row}" for row in range(1, 10))
    rest = {"bagballs": pieces(2, "g7"), "tokens": pieces(1, "i3")}
    picture = blockade(choice=Choice(seat=1, cells=all_but(f"a1 c5 g7 i3 {column_n}")), **rest)
    assert picture.changed_cells(blockade(**rest)) == {"a1", *column_n.split()}
    assert lit_columns(picture) == list(range(13))


def test_a_chosen_column_lights_up_with_its_letter_and_its_legal_rows():
    picture = blockade(choice=Choice(seat=2, cells=all_but("f1 f3 f4 f5 f6 f8 f9"), column=5))
    column = [f"f{row}" for row in range(1, 10)]
    assert picture.changed_cells(blockade()) == set(column)
    assert [name for name in column if picture.count(WHITE, picture.square(name))] == ["f2", "f7"]
    assert lit_columns(picture) == [5]


def test_a_route_of_over_a_hundred_tiles_has_a_different_number_on_each():
    snake = [(x if y % 2 else 17 - x, y) for y in range(6) for x in range(18)]
    options = {"columns": 18, "rows": 13, "bandages_in_play": True, "starts": cells("d8 o8")}
    picture = blockade(route=tuple(Piece(2, place) for place in snake), **options)
    boxes = [around(picture.grid.centre(place), 14) for place in snake]
    assert all(picture.count(WHITE, box) for box in boxes)
    assert len({picture.image.crop(box).tobytes() for box in boxes}) == len(snake)


def test_a_route_keeps_its_number_where_it_passes_the_winner():
    route = pieces(2, "f2 g2 h2")
    picture = blockade(tokens=pieces(1, "g2") + pieces(2, "e2"), route=route)
    alone = blockade(route=route)
    number = picture.image.crop(picture.near("g2", 0.38, 0.38, reach=6))
    assert picture.count(YELLOW, picture.square("g2", 0)) > 60
    assert number.convert("L").getextrema()[1] > 230
    assert picture.changed_cells(alone, inset=0.3) == {"e2", "g2"}


@pytest.mark.parametrize("in_play", [False, True])
def test_bandages_are_the_outer_cells_only_when_in_play(in_play):
    picture = blockade(bandages_in_play=in_play)

    def is_cloth(box):
        return picture.image.crop(box).convert("L").reduce(8).getpixel((0, 0)) > 75

    for name in ("a1", "g1", "n5", "a5", "g9"):
        assert is_cloth(picture.near(name, 0, 0)) == in_play
    assert not is_cloth(picture.near("b2", 0, 0))
    assert is_cloth(picture.near("a5", -0.68, 0.5)) != in_play
