"""Who waits for whom in a flood. `python -m tests.bench.flood` measures how long."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

pytestmark = pytest.mark.only_on("sqlite")


@pytest.mark.parametrize(("scope", "streams"), [("flooded", 1), ("another", 1), ("another", 2000)])
@pytest.mark.parametrize("bulk", [False, True])
async def test_a_quiet_stream_does_not_wait_for_a_floods_plugs(open_memory, scope, streams, bulk):
    seen = []

    async def note(draft):
        seen.append(draft.text)
        return draft

    def write(scope, text, stream):
        view = memory.scope(scope)
        return view.remember_many([{"content": text, "stream": stream}]) if bulk else view.remember(text, stream=stream)

    memory = open_memory(pipeline=[note])
    flood = [asyncio.ensure_future(write("flooded", str(n), f"flood {n % streams}")) for n in range(2000)]
    await asyncio.ensure_future(write(scope, "quiet", "quiet"))
    for call in flood:
        call.cancel()
    await asyncio.wait(flood)
    assert seen.index("quiet") < 500


async def test_a_flood_goes_on_while_a_quiet_call_is_stuck(open_memory, path):
    seen, enough = [], asyncio.Event()

    async def note(draft):
        seen.append(draft.text)
        if len(seen) > 200:
            enough.set()
        return draft

    memory = open_memory(path, pipeline=[note])
    await memory.remember("first")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        quiet = asyncio.ensure_future(memory.remember("quiet", stream="quiet"))
        flood = asyncio.gather(*(memory.remember(str(n), stream="flood") for n in range(300)))
        await enough.wait()
        assert not quiet.done()
    await asyncio.gather(quiet, flood)
    assert await memory.count() == 302
