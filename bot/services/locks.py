"""A lock for each name, for as long as somebody holds or awaits it."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, *name: object) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())
