"""Hearing that the operator wants the program to stop."""

import asyncio
import signal


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C or SIGTERM. A second one changes nothing, since `make` passes on a copy."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # on Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
