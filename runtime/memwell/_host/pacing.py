"""Keeping the host's loop responsive when many callers do a little work each."""

import asyncio
import threading
import weakref
from collections import OrderedDict, deque
from collections.abc import Hashable, Iterable, Iterator
from time import perf_counter, sleep
from typing import TypeVar

T = TypeVar("T")

_SLICE = 0.0005
_WOKEN_A_TURN = 2
_BREATH = 0.001


class _Pacer:
    """Lets callers work for one slice in each turn of the loop.

    The rest wait for a later turn, as in a mailbox: in order within a stream, and in rotation over scopes and streams.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = weakref.ref(loop)
        self.started: float | None = None
        self.waiting: OrderedDict[Hashable, OrderedDict[Hashable, deque[asyncio.Future[None]]]] = OrderedDict()

    def next_turn(self) -> None:
        self.started = None
        for _ in range(_WOKEN_A_TURN):
            if not self.waiting:
                return
            scope, streams = self.waiting.popitem(last=False)
            stream, lane = streams.popitem(last=False)
            if not (waiter := lane.popleft()).done():
                waiter.set_result(None)
            if lane:
                streams[stream] = lane
            if streams:
                self.waiting[scope] = streams
        if self.waiting:
            self.begin(asyncio.get_running_loop())

    def begin(self, loop: asyncio.AbstractEventLoop) -> None:
        self.started = perf_counter()
        loop.call_soon(self.next_turn)


_local = threading.local()


async def pace(scope: Hashable = None, stream: Hashable = None) -> None:
    """Call before a small piece of CPU work. It returns at once unless this turn of the loop has had its share."""
    loop = asyncio.get_running_loop()
    pacer: _Pacer | None = getattr(_local, "pacer", None)
    if pacer is None or pacer.loop() is not loop:
        pacer = _local.pacer = _Pacer(loop)
    if pacer.started is None:
        pacer.begin(loop)
    elif perf_counter() - pacer.started > _SLICE:
        waiter = loop.create_future()
        pacer.waiting.setdefault(scope, OrderedDict()).setdefault(stream, deque()).append(waiter)
        await waiter


_breathed = 0.0


def breathing(items: Iterable[T]) -> Iterator[T]:
    """`items`, for long work on our own threads, offering the interpreter lock to others between them.

    The host's loop gives up that lock several times a turn, and would wait 5 ms each time to get it back.
    """
    global _breathed
    for item in items:
        if perf_counter() - _breathed > _BREATH:
            sleep(0)
            _breathed = perf_counter()
        yield item
