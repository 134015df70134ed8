from dataclasses import replace
from itertools import product

import pytest

from renderers import Arrow, Dash, Die, Exit, Piece, ShownHand, marks
from renderers.canvas import grown
from tests.renderers.pictures import (
    BLACK,
    BLUE,
    RED,
    SEAT_COLOURS,
    WHITE,
    around,
    cards,
    cell,
    cells,
    inside,
    pieces,
    sales,
)


def strip(picture):
    return 0, picture.grid.bottom, *picture.image.size


def lines_across(picture, name, seat):
    """In the middle of a cell, clear of the arrowheads at its edges."""
    left, top, right, _ = picture.square(name, 0)
    y = top + round(picture.grid.tile * 0.3)
    return picture.lines_across(seat, (left, y, right, y + 24))


def test_things_lie_on_their_squares_in_the_colours_of_those_who_laid_them():
    laid = {1: "b2", 2: "h3", 3: "c8", 4: "e5"}
    picture = sales(things=tuple(Piece(seat, cell(name)) for seat, name in laid.items()))
    assert picture.changed_cells(sales()) == set(laid.values())
    for seat, name in laid.items():
        assert picture.seats(picture.square(name)) == {seat}


def test_the_last_thing_has_rays_round_it():
    things = pieces(1, "b2 e5")
    picture = sales(things=things, last_thing=cell("e5"))
    assert picture.count(WHITE, picture.near("e5", -0.53, 0)) > 0
    assert picture.count(WHITE, picture.near("b2", -0.53, 0)) == 0


def test_trail_covers_its_squares_in_its_seats_colour():
    picture = sales(trail=pieces(2, "b1 c1") + pieces(3, "g7"))
    assert picture.changed_cells(sales()) == {"b1", "c1", "g7"}
    assert [picture.hue(picture.near(name, 0, 0)) for name in ("b1", "g7")] == [2, 3]


@pytest.mark.parametrize("side", [8, 16])
@pytest.mark.parametrize("things", [(), pieces(1, "d4")])
def test_four_tokens_on_one_square_all_show(side, things):
    tokens = tuple(Piece(seat, cell("d4")) for seat in SEAT_COLOURS)
    picture = sales(side=side, cards=cards(4), tokens=tokens, things=things)
    crowd, size = (
        picture.square("d4", -0.5),
        max(36, round(picture.grid.tile * (0.5 if things else 0.56))),
    )
    assert picture.seats(picture.square("d4", 0)) == {1, 2, 3, 4}
    for seat, colour in SEAT_COLOURS.items():
        whole = marks.token(size, seat).pixels.getcolors(9999)
        ring = sum(count for count, each in whole if each == (*colour, 255))
        assert picture.count(colour, crowd) > 0.85 * ring


def test_a_thing_shows_beside_a_token_on_its_square():
    picture = sales(tokens=pieces(1, "d4"), things=pieces(2, "d4"))
    assert picture.seats(picture.square("d4")) == {1, 2}


@pytest.mark.parametrize(
    ("name", "x", "y"), [("a1", -1, -1), ("h1", 1, -1), ("a8", -1, 1), ("h8", 1, 1)]
)
@pytest.mark.parametrize("is_open", [True, False])
def test_the_walls_show_an_exit_and_its_state_under_a_token(name, x, y, is_open):
    picture = sales(exits=(Exit(seat=2, cell=cell(name), open=is_open),), tokens=pieces(1, name))
    for wall in (picture.near(name, x * 0.6, 0), picture.near(name, 0, y * 0.6)):
        assert picture.hue(wall) == 2
        assert (picture.count(BLUE, wall) > 0) == is_open
    shackle = picture.count(WHITE, picture.near(name, x * 0.6, y * 0.6, reach=16))
    assert (shackle > 0) != is_open


def test_an_arrow_into_a_wall_is_on_the_wall_and_white_if_it_leads_out():
    arrow = Arrow(seat=1, cell=cell("h4"), heading="e")
    bounce, leave = (
        sales(tokens=pieces(1, "h4"), arrows=(replace(arrow, final=final),))
        for final in (False, True)
    )
    wall = bounce.near("h4", 0.65, 0, reach=9)
    assert (bounce.seats(wall), leave.seats(wall)) == ({1}, set())
    assert leave.count(WHITE, wall) > 150 > bounce.count(WHITE, wall)


def test_an_arrow_does_not_hide_the_thing_that_it_points_at():
    things = pieces(2, "e4")
    picture = sales(things=things, arrows=(Arrow(seat=1, cell=cell("e4"), heading="e"),))
    square = picture.square("e4", 0)
    assert picture.seats(square) == {1, 2}
    assert picture.count(BLUE, square) > 0.85 * sales(things=things).count(BLUE, square)


def test_a_dash_marks_its_path_alone():
    picture = sales(dashes=(Dash(seat=1, path=cells("d6 d5 d4 d3")),))
    assert picture.changed_cells(sales()) == {"d6", "d5", "d4"}
    assert picture.seats(picture.near("d3", 0, 0.55)) == {1}
    assert lines_across(picture, "d4", 1) == 1


def test_a_bounce_shows_the_way_out_and_the_way_back():
    picture = sales(dashes=(Dash(seat=1, path=cells("d3 d2 d1 d2 d3 d4"), bounce=cell("d1")),))
    assert [lines_across(picture, name, 1) for name in ("d1", "d2", "d4")] == [2, 2, 0]
    assert picture.seats(picture.near("d4", 0.17, -0.55)) == {1}


@pytest.mark.parametrize("path", ["d2 d1 d2", "d1 d2 d3"])
def test_a_bounce_is_starred_on_the_wall(path):
    picture = sales(dashes=(Dash(seat=1, path=cells(path), bounce=cell("d1")),))
    assert picture.count(WHITE, picture.near("d1", 0, -0.56, reach=14)) > 50


def test_dashes_along_one_column_run_side_by_side():
    path = cells("d6 d5 d4 d3")
    picture = sales(dashes=(Dash(seat=1, path=path), Dash(seat=3, path=path)))
    assert [lines_across(picture, "d4", seat) for seat in (1, 3)] == [1, 1]


def test_what_was_collected_is_marked_where_it_lay():
    path = cells("b4 c4 d4 e4")
    picture = sales(dashes=(Dash(seat=1, path=path, collected=pieces(2, "d4")),))
    plain = sales(dashes=(Dash(seat=1, path=path),))
    assert inside(picture.changed_box(plain), picture.square("d4", -0.25))
    assert picture.seats(picture.near("d4", 0.12, -0.5, reach=16)) == {1}


@pytest.mark.parametrize("path", ["f8 g8 h8", "h8"])
def test_a_token_that_has_left_stands_in_the_wall(path):
    picture = sales(dashes=(Dash(seat=1, path=cells(path), left_by="e"),))
    east, south = (picture.near("h8", *at, reach=22) for at in ((0.57, 0), (0, 0.7)))
    assert (picture.seats(east), picture.seats(south)) == ({1}, set())
    assert picture.count(WHITE, east) > 200


def leaving(side, seat, corner, heading, *, winner, others=()):
    at = tuple((side - 1) * far for far in corner)
    return sales(
        side=side,
        cards=tuple(replace(card, winner=winner) for card in cards(4)),
        exits=(Exit(seat=seat, cell=at, open=True),),
        tokens=tuple(Piece(other, at) for other in others),
        dashes=(Dash(seat=seat, path=(at,), left_by=heading),),
    )


WAYS_OUT = [((x, y), way) for x in (0, 1) for y in (0, 1) for way in ("we"[x], "ns"[y])]


@pytest.mark.parametrize("side", [8, 12, 16])
@pytest.mark.parametrize(("corner", "heading"), WAYS_OUT)
def test_a_token_that_has_left_covers_no_coordinate(side, corner, heading):
    empty = sales(side=side, cards=cards(4))
    grid = empty.grid
    margins = (0, grid.header, 800, grid.top - 18), (0, grid.top, grid.left - 18, grid.bottom)
    ink = [
        (x, y)
        for left, top, right, bottom in margins
        for x, y in product(range(left, right), range(top, bottom))
        if empty.image.getpixel((x, y)) == WHITE
    ]
    assert len(ink) > 100 * side
    for seat, winner in product(SEAT_COLOURS, (False, True)):
        picture = leaving(side, seat, corner, heading, winner=winner)
        assert {picture.image.getpixel(point) for point in ink} == {WHITE}, (seat, winner)


@pytest.mark.parametrize(("corner", "heading"), WAYS_OUT)
def test_a_token_that_has_left_hides_none_that_stands_on_its_exit(corner, heading):
    picture = leaving(16, 1, corner, heading, winner=False, others=[3])
    shared = sales(side=16, tokens=pieces(3, "d4") + pieces(1, "d4"))
    shop = grown(picture.grid.box, 16)
    assert picture.count(RED, shop) > 0.8 * shared.count(RED, shared.grid.box)


def test_a_dash_of_no_squares_draws_nothing():
    assert sales(dashes=(Dash(seat=1, path=cells("d4")),)).png == sales().png


@pytest.mark.parametrize("pips", range(1, 7))
def test_the_die_shows_its_pips_in_its_seats_colour(pips):
    picture = sales(die=Die(seat=2, pips=pips))
    face = around((391, picture.grid.bottom + 61), 32)
    assert picture.seats(strip(picture)) == {2}
    assert picture.patches(BLACK, face) == pips


def test_a_hand_grows_with_each_finger():
    hands = [sales(hands=(ShownHand(seat=3, fingers=n, label=""),)) for n in range(6)]
    skin = [picture.count(RED, strip(picture)) for picture in hands]
    assert skin == sorted(set(skin))


def test_the_hands_that_move_are_highlighted():
    hands = tuple(
        ShownHand(seat=seat, fingers=2, label="guessed 8", moves=seat in (2, 3))
        for seat in SEAT_COLOURS
    )
    picture = sales(cards=cards(4), hands=hands)
    areas = {seat: picture.count(colour, strip(picture)) for seat, colour in SEAT_COLOURS.items()}
    assert min(areas[2], areas[3]) > 3 * max(areas[1], areas[4])
    assert min(areas.values()) > 500


@pytest.mark.parametrize(
    "throw",
    [{}, {"die": Die(seat=1, pips=5)}, {"hands": (ShownHand(seat=1, fingers=5, label="7"),)}],
)
def test_throws_and_notes_keep_to_the_strip_and_never_resize_the_picture(throw):
    picture = sales(note="Rolled 5, bounced, took 2 things. " * 5, **throw)
    assert picture.image.size == sales().image.size
    assert picture.count(WHITE, strip(picture)) > 1000
    assert inside(picture.changed_box(sales()), strip(picture))
