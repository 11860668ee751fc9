"""The benchmarks' stopwatch."""

import time


async def timed(awaitable):
    """How many milliseconds it takes."""
    started = time.perf_counter()
    await awaitable
    return 1000 * (time.perf_counter() - started)
