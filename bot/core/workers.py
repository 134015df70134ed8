"""The processes in which the computer thinks.

`ProcessPoolExecutor` will not do: one death breaks all its workers, a stuck one cannot be stopped,
they inherit the token, and they outlive a bot that is killed.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from math import ceil
from time import monotonic

from bot.computer.worker import Question
from bot.core.logs import about
from bot.core.processes import start_python
from bot.games.actions import Move
from bot.games.levels import Level

log = logging.getLogger(__name__)

MOST_WORKERS = 4
PATIENCE_SECONDS = 2.0
"""How long a player should wait. With many waiting, each gets less thought."""
LEAST_SECONDS = 0.05
STUCK_SECONDS = 10.0
TRIES = 3

_PROGRAM = "from bot.computer.worker import main; main()"
_Process = subprocess.Popen[bytes]


def spare_cores() -> int:
    """One is left to the bot itself."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MOST_WORKERS, max(1, (cores or 1) - 1))


class Workers:
    """Each is started when it is first needed, and is waited for by a thread."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count, "computer")
        self._lock = threading.Lock()
        self._idle: list[_Process] = []
        self._busy: set[_Process] = set()
        self._unanswered = 0
        self._closed = False

    async def ask(self, question: Question, game: int | None = None) -> tuple[Move, ...]:
        self._unanswered += 1
        try:
            loop = asyncio.get_running_loop()
            asked = question, about(game), monotonic()
            return await loop.run_in_executor(self._threads, self._answer, *asked)
        finally:
            self._unanswered -= 1

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._busy:
                process.kill()
            while self._idle:
                _bury(self._idle.pop())
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _answer(self, question: Question, game: str, asked_at: float) -> tuple[Move, ...]:
        for _ in range(TRIES):
            in_line = max(1, ceil(self._unanswered / self._count))
            share = max(LEAST_SECONDS, (asked_at + PATIENCE_SECONDS - monotonic()) / in_line)
            try:
                answer = self._exchange(replace(question, seconds=min(question.seconds, share)))
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                if self._closed:
                    raise asyncio.CancelledError from None
                log.warning("%sa computer's worker is replaced (%s)", game, type(error).__name__)
                continue
            if not isinstance(answer, str):
                return answer
            log.error("%sthe computer's search failed\n%s", game, answer)
            break
        # A weak move is better than a game that hangs, and this level takes next to no time.
        log.error("%sno worker could answer, so the computer makes an easy move", game)
        return replace(question, level=Level.EASY).answer()

    def _exchange(self, question: Question) -> tuple[Move, ...] | str:
        with self._lock:
            if self._closed:
                raise EOFError
            idle = self._idle.pop() if self._idle else None
            process = idle or start_python(_PROGRAM, stderr=subprocess.DEVNULL)
            self._busy.add(process)
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(question.seconds + STUCK_SECONDS, process.kill)
        watchdog.start()
        answered = False
        try:
            pickle.dump(question, process.stdin)
            process.stdin.flush()
            answer: tuple[Move, ...] | str = pickle.load(process.stdout)
            answered = True
            return answer
        finally:
            watchdog.cancel()
            with self._lock:
                self._busy.remove(process)
                if answered and not self._closed:
                    self._idle.append(process)
                else:
                    _bury(process)


def _bury(process: _Process) -> None:
    # Closing its input fails if a question is still in the buffer.
    with suppress(OSError), process:
        process.kill()
