"""A frame as a PNG.

Compression is most of a frame's cost. Pillow hands its compressor one row at a time, which takes
half as long again, and it cannot reuse what it made for the last frame.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from renderers.palette import PALETTE

try:
    from isal import isal_zlib as quick_zlib
    from zlib_ng import zlib_ng as zlib
except ImportError:  # They have no build for some processors.
    import zlib  # type: ignore[no-redef]
    import zlib as quick_zlib  # type: ignore[no-redef]

_LEVEL = 4
"""The lowest that finds the pavement's repeats in earlier rows."""
_HURRIED_LEVEL = 2
_BITS, _INDEXED = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x5e", b"\x03\x00"
_THIN = 80
"""The most rows in a band that is worth remembering."""


def png(frame: Image.Image, seams: Iterable[int] = (), *, hurried: bool = False) -> bytes:
    """The bands between the `seams` are compressed apart, since the thin ones tend to recur.

    In a hurry many games are taking turns, so that few would.
    """
    inside = () if hurried else (seam for seam in seams if 0 < seam < frame.height)
    cuts = sorted({0, frame.height, *inside})
    bands, checksum = [], zlib.adler32(b"")
    for top, bottom in pairwise(cuts):
        # The crop puts a 0 before each row, which says that the row has no filter.
        rows = frame.crop((-1, top, frame.width, bottom)).tobytes()
        deflate = _hurried if hurried else _remembered if bottom - top <= _THIN else _deflated
        bands.append(deflate(rows))
        checksum = zlib.adler32(rows, checksum)
    chunks = {
        b"IHDR": struct.pack(">2I2B3x", *frame.size, _BITS, _INDEXED),
        b"PLTE": PALETTE,
        b"IDAT": b"".join((_ZLIB_HEADER, *bands, _LAST_BLOCK, checksum.to_bytes(4))),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*each) for each in chunks.items())


def _deflated(band: bytes) -> bytes:
    """Blocks that refer to nothing outside them and end on a byte, so that they can be joined."""
    compressor = zlib.compressobj(_LEVEL, wbits=-zlib.MAX_WBITS)
    return compressor.compress(band) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _hurried(band: bytes) -> bytes:
    compressor = quick_zlib.compressobj(_HURRIED_LEVEL, wbits=-zlib.MAX_WBITS)
    return compressor.compress(band) + compressor.flush(zlib.Z_SYNC_FLUSH)


_remembered = lru_cache(maxsize=48)(_deflated)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
