"""The empty pitch, with its border of bandages."""

from functools import lru_cache

from PIL import Image, ImageDraw

from renderers.canvas import grown
from renderers.grid import Grid
from renderers.header import header_height
from renderers.palette import INK, LINEN, PAVEMENT, TAN, Colour, mix
from renderers.pavement import cover, grain, paved, ruled
from renderers.scenes import BlockadeScene

_BAND = 13
_HEM = 3


def pitch_grid(scene: BlockadeScene) -> Grid:
    border = _HEM if scene.bandages_in_play else _BAND
    return Grid.below(header_height(len(scene.cards)), scene.columns, scene.rows, border)


@lru_cache(maxsize=12)
def empty_pitch(grid: Grid, bandages_in_play: bool) -> Image.Image:
    canvas = paved(grid, grid.bottom)
    gauze = _gauze(grid.tile, LINEN, TAN)
    outside = grown(grid.box, grid.border)
    canvas.panel(grown(outside, 1), INK, PAVEMENT, radius=4)
    cover(canvas, grid, outside, gauze)
    inside = grid.box
    if bandages_in_play:
        # Trodden and dim, so that pieces show on it as they do on the pavement.
        trodden = _gauze(grid.tile, mix(PAVEMENT, TAN, 0.625), mix(PAVEMENT, TAN, 0.25))
        cover(canvas, grid, inside, ruled(trodden))
        inside = grown(inside, -grid.tile)
        cover(canvas, grid, grown(inside, 2), gauze)
    cover(canvas, grid, inside, ruled(grain(grid.tile)))
    return canvas.image


def _gauze(tile: int, colour: Colour, fold: Colour) -> Image.Image:
    """One tile of woven cloth, wound on the slant."""
    side = 4 * tile
    large = Image.new("RGB", (side, side), colour)
    draw = ImageDraw.Draw(large)
    for turn in range(5):
        start = turn * side / 2
        for shift, width, depth in ((12, 16, 0.25), (0, 6, 1)):
            ends = (start + shift + side, -side), (start + shift - 2 * side, 2 * side)
            draw.line(ends, mix(colour, fold, depth), width)
    patch = large.reduce(4)
    holes = [(x, y) for x in range(1, tile, 3) for y in range(1, tile, 3)]
    ImageDraw.Draw(patch).point(holes, mix(colour, fold, 0.25))
    return patch
