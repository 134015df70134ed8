"""The one palette of every picture: ramps from each background to each ink."""

from functools import lru_cache

from PIL import Image

Colour = tuple[int, int, int]

INK: Colour = (18, 20, 24)
PANEL: Colour = (34, 38, 46)
PAVEMENT: Colour = (54, 58, 66)
CHALK: Colour = (246, 245, 238)
LINEN: Colour = (236, 226, 204)
TAN: Colour = (150, 128, 98)
SEATS: dict[int, Colour] = {
    1: (0xFF, 0xD2, 0x3F),
    2: (0x5B, 0x9B, 0xFF),
    3: (0xFF, 0x80, 0x80),
    4: (0xC9, 0xF7, 0xE4),
}
# Mixed with black, yellow turns olive. A shadow keeps its hue only if it is chosen by eye.
_DEPTHS: dict[int, Colour] = {1: (92, 48, 0), 2: (10, 32, 100), 3: (96, 14, 30), 4: (8, 70, 58)}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def grey(share: float) -> Colour:
    """Chalk rubbed thinly on the pavement."""
    return mix(PAVEMENT, CHALK, share)


def tint(seat: int, share: float) -> Colour:
    """A seat's colour rubbed thinly on the pavement."""
    return mix(PAVEMENT, SEATS[seat], share)


def shade(seat: int, share: float) -> Colour:
    """A seat's colour in shadow."""
    return mix(SEATS[seat], _DEPTHS[seat], share)


def pale(seat: int, share: float) -> Colour:
    """A seat's colour bleached."""
    return mix(SEATS[seat], CHALK, share)


def _colours() -> list[Colour]:
    ramps = [(INK, PANEL, 4), (PANEL, PAVEMENT, 5), (PAVEMENT, grey(0.125), 6)]
    ramps += [(grey(0.125), CHALK, 14), (PAVEMENT, TAN, 8), (TAN, LINEN, 8)]
    for seat, colour in SEATS.items():
        ramps += [(PAVEMENT, colour, 20), (INK, colour, 10), (_DEPTHS[seat], colour, 10)]
        ramps += [(colour, CHALK, 5 if seat == 4 else 10)]
    steps = (mix(start, end, i / count) for start, end, count in ramps for i in range(count + 1))
    return list(dict.fromkeys(steps))


COLOURS = _colours()
PALETTE = bytes(channel for colour in COLOURS for channel in colour)

_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(PALETTE)


def quantize(image: Image.Image) -> Image.Image:
    """An image in the palette's nearest colours. Too slow for whole frames."""
    return image.convert("RGB").quantize(palette=_REFERENCE, dither=Image.Dither.NONE)


def _nearest(colours: list[Colour]) -> bytes:
    row = bytes(channel for colour in colours for channel in colour)
    return quantize(Image.frombytes("RGB", (len(colours), 1), row)).tobytes()


@lru_cache(maxsize=256)
def index(colour: Colour) -> int:
    """The palette's nearest entry."""
    return _nearest([colour])[0]


@lru_cache(maxsize=64)
def ramp(ground: Colour, ink: Colour) -> bytes:
    """A table from coverage, 0 to 255, to an entry. Few steps, because they compress better."""
    return _nearest([mix(ground, ink, round(level * 5 / 255) / 5) for level in range(256)])


@lru_cache(maxsize=32)
def glaze(colour: Colour, share: float) -> bytes:
    """A table from each entry to that entry seen through a thin coat of `colour`."""
    return _nearest([mix(under, colour, share) for under in COLOURS]).ljust(256, b"\0")
