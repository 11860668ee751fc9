"""Answering futures that belong to other threads."""

import asyncio
import concurrent.futures
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

Future: TypeAlias = "asyncio.Future[Any] | concurrent.futures.Future[Any]"


class Reply(NamedTuple):
    future: Future
    result: Any = None
    error: BaseException | None = None


def deliver(replies: Iterable[Reply]) -> None:
    """Wake each waiting loop once, however many of its callers are answered."""
    by_loop = defaultdict(list)
    for reply in replies:
        if isinstance(reply.future, asyncio.Future):
            by_loop[reply.future.get_loop()].append(reply)
        else:
            _settle([reply])
    for loop, group in by_loop.items():
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            loop.call_soon_threadsafe(_settle, group)


def _settle(replies: list[Reply]) -> None:
    for future, result, error in replies:
        with suppress(asyncio.InvalidStateError, concurrent.futures.InvalidStateError):  # the caller was cancelled
            if error is None:
                future.set_result(result)
            else:
                future.set_exception(error)
