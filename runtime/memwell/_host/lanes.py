"""The fair queue that mailboxes and the pacer share."""

from collections import OrderedDict, deque
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Lanes(Generic[T]):
    """Items leave in order within a stream, and in rotation over scopes and then over each scope's streams."""

    def __init__(self) -> None:
        self._scopes: OrderedDict[Hashable, OrderedDict[Hashable, deque[T]]] = OrderedDict()
        self.count = 0
        """Of the lanes that hold something."""

    def holds(self, scope: Hashable, stream: Hashable) -> bool:
        return stream in self._scopes.get(scope, ())

    def add(self, scope: Hashable, stream: Hashable, item: T) -> None:
        streams = self._scopes.get(scope) or self._scopes.setdefault(scope, OrderedDict())
        self.count += stream not in streams
        (streams.get(stream) or streams.setdefault(stream, deque())).append(item)

    def next(self) -> T:
        scope, streams = self._scopes.popitem(last=False)
        stream, lane = streams.popitem(last=False)
        item = lane.popleft()
        if lane:
            streams[stream] = lane
        if streams:
            self._scopes[scope] = streams
        self.count -= not lane
        return item

    def remove(self, scope: Hashable, stream: Hashable, item: T) -> bool:
        """False if it has left already."""
        streams = self._scopes.get(scope, OrderedDict())
        lane = streams.get(stream, deque())
        try:
            lane.remove(item)
        except ValueError:
            return False
        if not lane:
            del streams[stream]
            self.count -= 1
        if not streams:
            del self._scopes[scope]
        return True
