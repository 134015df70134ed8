import subprocess
import sys
import zlib
from dataclasses import fields, replace
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from renderers import Arrow, Choice, Piece, Scene, ShownHand, render
from renderers.picture import draw
from tests.renderers.pictures import WHITE, around, blockade, cards, cell, cells, pieces, sales


def test_a_scene_of_no_known_game_is_refused():
    with pytest.raises(TypeError, match="Scene"):
        render(Scene(cards=cards(2), tokens=()))


def test_another_process_draws_the_same_bytes_whatever_was_drawn_before():
    sales(things=pieces(2, "c3"), caption="Something else first")
    here = blockade(tokens=pieces(1, "c5"), bagballs=pieces(2, "f2"), caption="Zoë").png
    program = (
        "from hashlib import sha256; from tests.renderers.pictures import *;"
        "here = blockade(tokens=pieces(1, 'c5'), bagballs=pieces(2, 'f2'), caption='Zo\\xeb').png;"
        "print(sha256(here).hexdigest())"
    )
    there = subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2])
    assert there.decode().strip() == sha256(here).hexdigest()


def test_without_the_fast_compressor_the_pixels_are_the_same():
    program = (
        "import sys; sys.modules['zlib_ng'] = None; from tests.renderers.pictures import *;"
        "sys.stdout.buffer.write(sales(things=pieces(2, 'c3')).png)"
    )
    there = subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2])
    here = sales(things=pieces(2, "c3"))
    for png in (here.png, there):
        Image.open(BytesIO(png)).verify()
        # Pillow stops at the last row, and would miss a bad end or checksum that a browser minds.
        rows = zlib.decompress(png[png.index(b"IDAT") + 4 : png.rindex(b"IEND") - 8])
        assert len(rows) == (here.image.width + 1) * here.image.height
    assert Image.open(BytesIO(there)).convert("RGB") == here.image


@pytest.mark.parametrize("board", [blockade, sales])
def test_a_frame_leaves_nothing_on_the_next(board):
    empty = board().png
    board(tokens=pieces(1, "d4"), choice=Choice(seat=1, cells=frozenset(cells("b2")), column=1))
    assert board().png == empty


@pytest.mark.parametrize("board", [blockade, sales])
def test_a_hint_rings_its_arrow_and_names_its_target(board):
    arrow = Arrow(seat=1, cell=cell("b2"), heading="s")
    plain = board(arrows=(arrow,))
    hinted = board(arrows=(replace(arrow, ringed=True),), target=Piece(1, cell("f7")))
    assert hinted.changed_cells(plain, inset=0.3) == {"f7"}
    for name in ("b2", "f7"):
        box = hinted.square(name, inset=-0.25)
        assert hinted.patches(WHITE, box) >= 8 > plain.patches(WHITE, box)
    elsewhere = board(target=Piece(1, cell("g6")))
    assert hinted.image.crop(hinted.square("f7")) != elsewhere.image.crop(elsewhere.square("g6"))


def test_a_full_default_pitch_is_wide_and_light():
    picture = blockade(
        tokens=pieces(1, "e6") + pieces(2, "n4"),
        bagballs=pieces(1, "j2 i3 m3 h4 f5 h5 j6 k6 i7 g9 m9 a1 b3 d8 n7")
        + pieces(2, "k2 l2 e4 i4 d5 c6 f6 h6 e7 g7 g8 c1 f1 b9 k8"),
        caption="Step: choose an arrow",
        badge=("stake", "1,000"),
    )
    assert picture.image.width >= 800
    assert len(picture.png) <= 64 * 1024


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (blockade, {"columns": 10, "rows": 7, "starts": cells("c4 h4")}),
        (blockade, {"columns": 18, "rows": 13, "bandages_in_play": True}),
        (sales, {"side": 8}),
        (sales, {"side": 16}),
    ],
)
def test_every_column_and_row_has_its_own_label_tall_enough_for_a_phone(board, options):
    picture = board(**options)
    grid = picture.grid
    places = [*map(grid.letter, range(grid.columns)), *map(grid.number, range(grid.rows))]
    labels = set()
    for place in places:
        assert picture.count(WHITE, around(place, 18)) > 30
        ink = picture.image.crop(around(place, 18)).convert("L").point(lambda v: 255 * (v > 150))
        _, top, _, bottom = ink.getbbox()
        assert (bottom - top) * 350 / picture.image.width >= 7
        labels.add(ink.tobytes())
    assert len(labels) == len(places)


@pytest.mark.parametrize("board", [blockade, sales])
def test_chalk_lines_run_between_the_cells(board):
    picture = board()
    light = picture.image.convert("L")
    assert light.crop(picture.square("g7", 0.1)).getextrema()[1] < 90
    for side in ((0.5, 0), (0, 0.5), (-0.5, 0), (0, -0.5)):
        assert light.crop(picture.near("g7", *side)).getextrema()[1] > 120


def test_every_cache_is_bounded():
    modules = [module for name, module in sys.modules.items() if name.startswith("renderers.")]
    caches = [f for module in modules for f in vars(module).values() if hasattr(f, "cache_info")]
    assert caches
    assert [cache.__name__ for cache in caches if cache.cache_info().maxsize is None] == []


def test_scenes_that_no_game_makes_are_still_drawn():
    hands = tuple(ShownHand(seat=1, fingers=2, label="guessed 4") for _ in range(12))
    pictures = [blockade(rows=2, bandages_in_play=True), blockade(rows=0), sales(hands=hands)]
    assert [picture.image.width for picture in pictures] == [800] * 3


def test_another_game_registers_the_drawing_of_its_own_scene():
    class Hopscotch(Scene):
        pass

    pitch = blockade(caption="Hop").scene
    draw.register(Hopscotch, lambda _: draw(pitch))
    scene = Hopscotch(**{field.name: getattr(pitch, field.name) for field in fields(Scene)})
    assert render(scene) == render(pitch)
