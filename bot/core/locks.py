"""A lock for each of many things."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class Locks:
    """`async with locks[key]`. One that nobody holds or waits for is forgotten."""

    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._in_use.setdefault(key, asyncio.Lock())
