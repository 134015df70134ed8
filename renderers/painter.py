"""A process that draws: pickled scenes on standard input, and their PNGs, in order, on output."""

import gc
import pickle
import sys

from renderers.picture import render

SIZE_BYTES = 4
"""Each PNG follows its size. A size of 0 says that the scene could not be drawn."""
READY = b"!"
"""Sent once, when the imports are done."""


def main() -> None:
    gc.freeze()
    sys.stdout.buffer.write(READY)
    sys.stdout.buffer.flush()
    while True:
        try:
            scene, hurried = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            png = render(scene, hurried=hurried)
        except Exception:
            png = b""
        sys.stdout.buffer.write(len(png).to_bytes(SIZE_BYTES) + png)
        sys.stdout.buffer.flush()
