"""One page of a list that is read from the newest."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    index: int
    count: int


def nearest_page(wanted: int, items: int, length: int) -> tuple[int, int]:
    """The index of the page to show, and how many there are. An empty list has one."""
    count = max(1, -(-items // length))
    return min(wanted, count - 1), count
