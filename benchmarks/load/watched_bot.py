"""`chalkyard` on loopback, noting the end and length of each garbage collection in pauses.txt."""

import gc
import runpy
from pathlib import Path
from time import perf_counter

began = [0.0]


def note(phase: str, _: object) -> None:
    now = perf_counter()  # on Linux, all processes share this clock
    if phase == "stop":
        print(now, now - began[0], file=pauses)
    began[0] = now


if __name__ == "__main__":
    with Path("pauses.txt").open("w", buffering=1) as pauses:
        gc.callbacks.append(note)
        try:
            runpy.run_module("tests.support.on_loopback", run_name="__main__")
        finally:
            gc.callbacks.remove(note)
