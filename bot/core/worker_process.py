"""What a worker runs. It is apart from the pool, since importing asyncio would cost it 9 MB."""

import os
import pickle
import sys
import traceback
from typing import IO


class JobFailed(RuntimeError):
    """The function raised. The message is its traceback."""


def send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def serve(niceness: int) -> None:
    """Its input ends when the bot does, even if that is killed."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a stray `print` spoils none
    while True:
        try:
            # Pickled twice, so that a module that fails to import spoils only its own job.
            job = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            function, args = pickle.loads(job)
            send(function(*args), answers)
        except Exception:
            send(JobFailed(traceback.format_exc()), answers)
