"""Threads for slow synchronous work.

They are daemons, unlike those of `concurrent.futures` and anyio, so that a plug that hangs cannot stop the program
from exiting; and they belong to no loop, because callers come from many.
"""

import asyncio
import contextvars
import os
import threading
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from memwell._host.replies import Reply, deliver

T = TypeVar("T")

_MOST_THREADS = 256
_IDLE_SECONDS = 5.0


class _Pool:
    def __init__(self) -> None:
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset)

    async def run(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
        """Run `work` with the caller's context variables. If the caller is cancelled, it is abandoned."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._submit(future, partial(contextvars.copy_context().run, work, *args, **kwargs))
        return await future

    def _reset(self) -> None:
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._lock = threading.Lock()
        self._threads = 0
        self._spare = 0
        """Waiting threads, less waiting jobs."""

    def _submit(self, future: asyncio.Future[Any], work: Callable[[], Any]) -> None:
        with self._lock:
            grow = self._spare <= 0 and self._threads < _MOST_THREADS
            self._threads += grow
            self._spare += grow - 1
            self._jobs.put((future, work))
        if grow:
            threading.Thread(target=self._serve, name="memwell-worker", daemon=True).start()

    def _serve(self) -> None:
        while True:
            try:
                self._answer(*self._jobs.get(timeout=_IDLE_SECONDS))
            except Empty:
                with self._lock:
                    if self._spare > 0:
                        self._threads -= 1
                        self._spare -= 1
                        return

    def _answer(self, future: asyncio.Future[Any], work: Callable[[], Any]) -> None:
        try:
            reply = Reply(future, None if future.cancelled() else work())
        except BaseException as error:
            # A future cannot carry StopIteration.
            reply = Reply(future, error=RuntimeError("StopIteration") if isinstance(error, StopIteration) else error)
        with self._lock:
            self._spare += 1
        deliver([reply])


in_thread = _Pool().run
in_users_thread = _Pool().run
"""For users' code, which may hang on every thread that it is given."""
