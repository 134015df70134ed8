"""The empty pitch, with its border of bandages."""

from functools import lru_cache

from PIL import Image, ImageDraw

from renderers.canvas import Box, Canvas, grown
from renderers.footer import NOTE_HEIGHT
from renderers.grid import Grid
from renderers.header import header_height
from renderers.palette import INK, LINEN, PAVEMENT, TAN, Colour, grey, mix
from renderers.pavement import cover, draw_lines, paved
from renderers.scenes import BlockadeScene
from renderers.shapes import box, placed
from renderers.sprites import Pen, Sprite
from renderers.textures import asphalt

_BAND = 15
_HEM = 4


def pitch_grid(scene: BlockadeScene) -> Grid:
    border = _HEM if scene.bandages_in_play else _BAND
    return Grid.below(header_height(len(scene.cards)), scene.columns, scene.rows, border)


# Room for every pitch: dropping and redrawing such large images would fragment the heap.
@lru_cache(maxsize=22)
def empty_pitch(grid: Grid, bandages_in_play: bool) -> Image.Image:
    canvas = paved(grid, NOTE_HEIGHT)
    outside = grown(grid.box, grid.border)
    inside = grown(grid.box, -grid.tile) if bandages_in_play else grid.box
    canvas.panel(grown(outside, 1), INK, PAVEMENT, radius=4)
    cover(canvas, grid, outside, _gauze(grid.tile, LINEN, TAN))
    if bandages_in_play:
        # Trodden and dim, so that pieces show on it as they do on the pavement.
        trodden = _gauze(grid.tile, grey(0.25), INK)
        cover(canvas, grid, grid.box, trodden)
        draw_lines(canvas, grid, grid.box)
        cover(canvas, grid, grown(inside, 3), _gauze(grid.tile, LINEN, TAN))
    canvas.fill(inside, INK)
    cover(canvas, grid, grown(inside, -1), asphalt(PAVEMENT, grid.tile))
    draw_lines(canvas, grid, grown(inside, -3))
    if not bandages_in_play:
        _knots(canvas, grown(grid.box, _BAND // 2))
    return canvas.image


def _gauze(tile: int, colour: Colour, fold: Colour) -> Image.Image:
    """One tile of open weave."""
    patch = Image.new("RGB", (tile, 36), colour)
    draw = ImageDraw.Draw(patch)
    threads = round(tile / 4)
    for y in range(0, patch.height, 4):
        for thread in range(threads):
            x = round(thread * tile / threads)
            draw.rectangle((x, y + 1, x + 1, y + 2), mix(colour, fold, 0.5))
    return patch


def _knots(canvas: Canvas, corners: Box) -> None:
    left, top, right, bottom = corners
    for turn, at in enumerate(((right, bottom), (left, bottom), (left, top), (right, top))):
        canvas.stamp(_knot(90 * turn), at)


@lru_cache(maxsize=4)
def _knot(turn: int) -> Sprite:
    """Where two bandages are tied, with their ends pointing away from the pitch."""
    pen, fold = Pen(40), mix(LINEN, TAN, 0.5)
    for angle in (turn - 15, turn + 105):
        pen.polygon(
            placed([(0, -0.08), (0.5, -0.17), (0.43, 0), (0.5, 0.17), (0, 0.08)], turn=angle), LINEN
        )
        pen.stroke(placed([(0.2, 0), (0.34, 0)], turn=angle), fold, 0.04)
    pen.polygon(placed(box(0.13, 0.13), turn=turn + 45), TAN, swell=0.14)
    pen.polygon(placed(box(0.13, 0.13), turn=turn + 45), LINEN, swell=0.1)
    for side in (-0.07, 0.07):
        pen.stroke(placed([(-0.15, side), (0.15, side)], turn=turn + 45), fold, 0.04)
    return pen.solid().anywhere()
