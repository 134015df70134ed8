"""Ending a command with one sentence in place of a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class Stop(Exception):
    """The message is a sentence for the operator."""


@contextmanager
def stopping_on(*explained: type[Exception]) -> Iterator[None]:
    """For exceptions whose message is already such a sentence."""
    try:
        yield
    except explained as error:
        raise Stop(str(error)) from None
