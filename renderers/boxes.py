"""Boxes chalked round words."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from renderers.palette import PANEL, Colour
from renderers.sprites import Art, Sprite
from renderers.textures import Size, chalked

_SCALE = 3
_SPARE = 4
_LINE = 3


@lru_cache(maxsize=64)
def chalk_box(size: Size, colour: Colour, *, filled: bool = False) -> Sprite:
    """For the dark bands. A filled box is solid in the middle, so that words on it stay sharp."""
    width, height = (each + 2 * _SPARE for each in size)

    def shape(inset: int, fill: bool) -> Image.Image:
        large = Image.new("L", (width * _SCALE, height * _SCALE))
        edge = (_SPARE + inset) * _SCALE
        corners = edge, edge, large.width - edge - 1, large.height - edge - 1
        radius = (15 - inset) * _SCALE
        ImageDraw.Draw(large).rounded_rectangle(corners, radius, 255 * fill, 255, _LINE * _SCALE)
        return large.reduce(_SCALE).filter(ImageFilter.GaussianBlur(1.1 if fill else 0.5))

    coverage = chalked(shape(0, filled), wear=1.1)
    if filled:
        coverage.paste(255, mask=shape(5, fill=True).point(lambda level: 255 * (level > 127)))
    image = Image.new("RGBA", coverage.size, colour)
    image.putalpha(coverage)
    return Art(image).on(PANEL)
