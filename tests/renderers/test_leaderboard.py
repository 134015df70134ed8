from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderers import LeaderboardScene, Rung, render
from renderers.leaderboard import rung_box
from tests.renderers.pictures import WHITE, YELLOW, inside

RUNGS = tuple(Rung(place=n, names=(f"m{n}",), score="1500", record="1 – 0") for n in range(1, 11))
PAGE = LeaderboardScene(title="Blockade", period="All time", score_heading="rating", rungs=RUNGS)


def drawn(scene=PAGE, **changes):
    return Image.open(BytesIO(render(replace(scene, **changes)))).convert("RGB")


def with_rung(position, **changes):
    rungs = [replace(r, **changes) if n == position else r for n, r in enumerate(RUNGS)]
    return drawn(rungs=tuple(rungs))


def changed(one, other):
    return ImageChops.difference(one, other).getbbox()


def count(image, colour, box):
    return sum(number for number, each in image.crop(box).getcolors(256) if each == colour)


@pytest.mark.parametrize(
    ("change", "left", "right"),
    [
        ({"place": 100_000}, 10, 125),
        ({"names": ("W" * 32,)}, 125, 490),
        ({"record": "1234 (+56) – 1234"}, 445, 605),
        ({"score": "+1,000,000"}, 605, 755),
        ({"provisional": True}, 752, 790),
    ],
    ids=str,
)
def test_each_part_of_a_line_keeps_to_its_own_column_and_line(change, left, right):
    _, top, _, bottom = rung_box(PAGE, 5)
    assert inside(changed(drawn(), with_rung(5, **change)), (left, top, right, bottom))


def test_first_place_has_a_crown_and_the_next_two_a_medal():
    image = drawn()
    places = [(10, top, 125, bottom) for _, top, _, bottom in (rung_box(PAGE, n) for n in range(4))]
    assert [count(image, YELLOW, box) > 400 for box in places] == [True, False, False, False]
    assert [count(image, WHITE, box) > 800 for box in places] == [False, True, True, False]


def test_the_viewers_line_is_framed_on_the_page_or_below_it():
    own = with_rung(7, own=True)
    assert changed(drawn(), own) == rung_box(PAGE, 7)
    apart = drawn(apart=replace(RUNGS[7], place=26, own=True))
    assert count(apart, YELLOW, rung_box(PAGE, 10)) == count(own, YELLOW, rung_box(PAGE, 7)) > 4000
    assert rung_box(PAGE, 10)[3] < apart.height


def test_a_name_that_the_font_lacks_falls_back_to_the_next():
    assert not changed(drawn(), with_rung(0, names=("محمد", "m1")))


def test_a_place_in_the_thousands_has_the_scenes_separator():
    far = replace(RUNGS[7], place=1234)
    assert changed(drawn(apart=far), drawn(apart=far, thousands_separator="."))


def test_an_empty_board_says_so():
    assert changed(drawn(rungs=()), drawn(rungs=(), empty="Nobody is here yet."))
