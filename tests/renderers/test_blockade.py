import pytest

from renderers import Arrow, Choice, Piece
from tests.renderers.pictures import (
    BLUE,
    WHITE,
    YELLOW,
    around,
    blockade,
    cell,
    cells,
    pieces,
)


def test_each_start_tile_has_the_colour_of_the_seat_heading_for_it():
    picture = blockade()
    assert picture.seats(picture.square("c5")) == {2}
    assert picture.seats(picture.square("l5")) == {1}


def test_a_flag_moves_to_the_corner_when_a_token_stands_on_its_tile():
    picture = blockade(tokens=pieces(1, "c5"))
    corner = picture.near("c5", 0.7, -0.62, reach=6)
    assert 1 in picture.seats(picture.square("c5", 0.3))
    assert picture.seats(corner) == {2}
    assert blockade().seats(corner) == set()


@pytest.mark.parametrize("field", ["tokens", "bagballs"])
def test_pieces_lie_on_their_cells_in_their_seats_colours(field):
    picture = blockade(**{field: pieces(1, "a9") + pieces(2, "n1")})
    assert picture.changed_cells(blockade()) == {"a9", "n1"}
    assert [picture.hue(picture.square(name)) for name in ("a9", "n1")] == [1, 2]


def test_a_round_token_fills_the_corners_that_a_diamond_leaves():
    picture = blockade(tokens=pieces(1, "f2") + pieces(2, "h2"))
    assert picture.count(YELLOW, picture.near("f2", -0.24, -0.24, reach=1)) > 0
    assert picture.count(BLUE, picture.near("h2", -0.24, -0.24, reach=1)) == 0


def test_both_tokens_show_on_one_cell():
    picture = blockade(tokens=pieces(1, "g3") + pieces(2, "g3"))
    assert picture.seats(picture.square("g3")) == {1, 2}


def test_the_last_step_and_the_last_bagball_are_marked():
    bagballs = pieces(2, "f2 h8")
    plain = blockade(bagballs=bagballs)
    picture = blockade(bagballs=bagballs, last_bagball=cell("h8"), stepped_from=Piece(2, (1, 1)))
    assert picture.changed_cells(plain) == {"b2", "h8"}
    assert picture.count(WHITE, picture.near("h8", -0.48, 0)) > 0


@pytest.mark.parametrize(
    ("heading", "x", "y"), [("n", 0, -1), ("s", 0, 1), ("e", 1, 0), ("w", -1, 0)]
)
def test_an_arrow_points_its_way(heading, x, y):
    picture = blockade(arrows=(Arrow(seat=2, cell=cell("g3"), heading=heading),))
    head, tail = (picture.near("g3", x * by, y * by, reach=9) for by in (0.17, -0.17))
    assert picture.changed_cells(blockade()) == {"g3"}
    assert picture.count(BLUE, head) > picture.count(BLUE, tail) > 0


def test_only_legal_cells_are_marked():
    picture = blockade(choice=Choice(seat=1, cells=frozenset(cells("a1 f2 n9"))))
    assert picture.changed_cells(blockade()) == {"a1", "f2", "n9"}


def test_a_chosen_column_lights_up_with_its_letter_and_its_legal_rows():
    picture = blockade(choice=Choice(seat=2, cells=frozenset(cells("a1 f2 f7")), column=5))
    column = [f"f{row}" for row in range(1, 10)]
    assert picture.changed_cells(blockade()) == {"a1", *column}
    assert [name for name in column if picture.count(WHITE, picture.square(name))] == ["f2", "f7"]
    lit = [x for x in range(14) if picture.seats(around(picture.grid.letter(x), 18))]
    assert lit == [5]


def test_a_route_of_over_a_hundred_tiles_has_a_different_number_on_each():
    snake = [(x if y % 2 else 17 - x, y) for y in range(6) for x in range(18)]
    options = {"columns": 18, "rows": 13, "bandages_in_play": True, "starts": cells("d8 o8")}
    picture = blockade(route=tuple(Piece(2, place) for place in snake), **options)
    boxes = [around(picture.grid.centre(place), 11) for place in snake]
    assert all(picture.count(WHITE, box) for box in boxes)
    assert len({picture.image.crop(box).tobytes() for box in boxes}) == len(snake)


def test_a_route_keeps_its_number_where_it_passes_the_winner():
    route = pieces(2, "f2 g2 h2")
    picture = blockade(tokens=pieces(1, "g2") + pieces(2, "e2"), route=route)
    alone = blockade(route=route)
    number = picture.image.crop(picture.near("g2", 0.21, 0.21, reach=6))
    assert picture.count(YELLOW, picture.square("g2", 0)) > 150
    assert number.convert("L").getextrema()[1] > 230
    assert picture.changed_cells(alone) == {"e2", "g2"}


@pytest.mark.parametrize("in_play", [False, True])
def test_bandages_are_the_outer_cells_only_when_in_play(in_play):
    picture = blockade(bandages_in_play=in_play)

    def is_cloth(box):
        red, _, blue = picture.image.crop(box).reduce(4).getpixel((0, 0))
        return red > blue

    for name in ("a1", "g1", "n5", "a5", "g9"):
        assert is_cloth(picture.near(name, 0, 0)) == in_play
    assert not is_cloth(picture.near("b2", 0, 0))
    assert is_cloth(picture.near("a5", -0.62, 0)) != in_play
