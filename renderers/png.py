"""A frame as a PNG.

Compression is most of a frame's cost. Pillow hands its compressor one row at a time, which takes
half as long again as handing over the whole frame.
"""

import struct
import zlib

from PIL import Image

from renderers.palette import PALETTE

try:
    from zlib_ng.zlib_ng import compress
except ImportError:  # It has no build for some processors.
    from zlib import compress

_LEVEL = 4
"""The lowest that finds the pavement's repeats in earlier rows."""
_BITS, _INDEXED = 8, 3


def png(frame: Image.Image) -> bytes:
    # The crop puts a 0 before each row, which says that the row has no filter.
    rows = frame.crop((-1, 0, *frame.size)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">2I2B3x", *frame.size, _BITS, _INDEXED),
        b"PLTE": PALETTE,
        b"IDAT": compress(rows, _LEVEL),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*each) for each in chunks.items())


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
