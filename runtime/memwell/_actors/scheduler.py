"""The Scheduler: the timer for a tick that `open` hands it. It is supervised even when it is off."""

from collections.abc import Awaitable, Callable

import anyio

from memwell._models.schedule import Schedule


class Scheduler:
    name = "scheduler"
    depth = 0

    def __init__(self, schedule: Schedule | None, tick: Callable[[], Awaitable[object]] | None) -> None:
        self.schedule = schedule
        self._tick = tick

    async def run(self, started: Callable[[], None]) -> None:
        started()
        while self.schedule is not None and self._tick is not None:
            await anyio.sleep(self.schedule.every.total_seconds())
            await self._tick()
        await anyio.sleep_forever()

    async def clean_up(self, *, crashed: bool) -> None:
        """The timer holds nothing."""
