"""What makes pavement and chalk look like themselves.

Each repeats across the picture, since a PNG pays little for a repeat and dearly for new noise.
"""

import random
from functools import lru_cache

from PIL import Image, ImageChops, ImageFilter

from renderers.palette import Colour

Size = tuple[int, int]

_ROWS = 36
"""A PNG can refer back 32 KiB, which is 38 rows."""
_COVERAGE = [0] * 40 + [80] * 70 + [150] * 70 + [205] * 50 + [255] * 26
"""Few levels, because they compress better."""


def tiled(patch: Image.Image, size: Size, origin: Size = (0, 0)) -> Image.Image:
    """Copies of a patch, one of which has its top left corner at `origin`."""
    size = max(0, size[0]), max(0, size[1])
    band, whole = Image.new(patch.mode, (size[0], patch.height)), Image.new(patch.mode, size)
    for x in range(origin[0] % patch.width - patch.width, size[0], patch.width):
        band.paste(patch, (x, 0))
    for y in range(origin[1] % patch.height - patch.height, size[1], patch.height):
        whole.paste(band, (0, y))
    return whole


def asphalt(ground: Colour, period: int) -> Image.Image:
    """A patch of pavement, `period` pixels wide."""
    stones = _noise(period, seed=1, blur=0.55)
    bands = [stones.point(lambda v, c=channel: c + 4 * round((v - 128) / 34)) for channel in ground]
    return Image.merge("RGB", bands)


def chalked(coverage: Image.Image, period: int = 60, wear: float = 1) -> Image.Image:
    """A shape as chalk leaves it: missing the pavement's pits, and so ragged at its edges."""
    pits = tiled(_pits(period, wear), coverage.size)
    return ImageChops.subtract(coverage, pits).point(_COVERAGE)


@lru_cache(maxsize=64)
def _pits(period: int, wear: float) -> Image.Image:
    return _noise(period, seed=2, blur=0.5).point(lambda v: max(0, round((v - 124) * 1.9 * wear)))


def _noise(width: int, seed: int, blur: float) -> Image.Image:
    """Blurred among copies of itself, so that it repeats without a seam."""
    patch = Image.frombytes("L", (width, _ROWS), random.Random(seed).randbytes(width * _ROWS))
    among = tiled(patch, (width + 8, _ROWS + 8), (4, 4)).filter(ImageFilter.GaussianBlur(blur))
    return among.crop((4, 4, width + 4, _ROWS + 4))
