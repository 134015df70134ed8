"""The drawing benchmarks still run. Their times mean nothing at this size, so none is judged."""

import re
import sys

import pytest

from benchmarks import pictures, replays
from benchmarks.plain_pillow import plain_board
from renderers.blockade.pitch import pitch_grid
from tests.support.animations import pixels

pytestmark = pytest.mark.slow


def test_the_baseline_draws_the_same_pieces_at_the_same_size():
    table = list(pictures.tables("blockade", {}, seed=1))[40]
    ours, grid = pixels(pictures.drawn(table)), pitch_grid(pictures.picture(table).scene)
    plain = pixels(plain_board(table.view, ("one", "two"), grid, ours.size))
    assert plain.size == ours.size
    assert len(table.view.bagballs) == 20
    for tile, seat in table.view.bagballs.items():
        red, _, blue = plain.getpixel(grid.centre(tile))
        assert (red > 200, blue > 200) == (seat == 1, seat == 2)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads its memory from /proc")
def test_every_row_of_the_pictures_is_measured(capsys, monkeypatch):
    monkeypatch.setattr(pictures, "_LARGEST_SHOP", {})
    pictures.main(games=1, frames=40)
    printed = capsys.readouterr().out
    assert len(re.findall(r"(?:\s+\d+\.\d+){4}", printed)) == 6
    assert re.search(r"Speed-up: \d", printed)
    assert re.search(r"40 frames: (\d+\.\d(, )?){4}", printed)


async def test_moves_are_timed_with_and_without_replays(capsys, monkeypatch):
    monkeypatch.setattr(replays, "SIDES", (8,))
    await replays.main(rounds=1, moves=3)
    printed = capsys.readouterr().out
    assert "2,416 actions" in printed
    assert len(re.findall(r"median \d", printed)) == 2
