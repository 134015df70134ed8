"""From scenes to a GIF."""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

from renderers.palette import PALETTE
from renderers.picture import frame
from renderers.scenes import Scene

_UNCHANGED = 255
"""An entry that no colour has, which lets the frame before show through."""
_SAME = [255] + [0] * 255
_KEEP, _FOR_EVER = 1, 0


def animate(scenes: Iterable[tuple[Scene, int]]) -> bytes:
    """A GIF that loops, from one game's scenes, each with the milliseconds that it stays.

    Use one thread at a time, as for `render`.
    """
    # Pillow's own `save_all` would hold every frame at once: 200 MB for a long game.
    parts: list[bytes] = []
    before = None
    for scene, milliseconds in scenes:
        now = Image.frombytes("L", (drawn := frame(scene)).size, drawn.tobytes())
        if before is None:
            drawn.putpalette(PALETTE.ljust(3 * 256, b"\0"))
            parts += GifImagePlugin.getheader(drawn, info={"loop": _FOR_EVER})[0]
            parts += GifImagePlugin.getdata(now, duration=milliseconds, disposal=_KEEP)
        else:
            parts += _changes(before, now, milliseconds)
        before = now
    if before is None:
        raise ValueError("An animation needs at least one scene.")
    return b"".join(parts) + b";"


def _changes(before: Image.Image, now: Image.Image, milliseconds: int) -> list[bytes]:
    if before.size != now.size:
        raise ValueError("The scenes of an animation must be of one size.")
    difference = ImageChops.difference(before, now)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = now.crop(box)
    patch.paste(_UNCHANGED, mask=difference.crop(box).point(_SAME, "1"))
    return GifImagePlugin.getdata(
        patch, box[:2], duration=milliseconds, disposal=_KEEP, transparency=_UNCHANGED
    )
