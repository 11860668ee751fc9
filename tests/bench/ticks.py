"""What a tick costs when nothing has changed, by size; and recall's p99 beside a busy tick, against its idle p99.

python -m tests.bench.ticks DATA.jsonl.gz [--sizes 1000 100000] [--recalls 1000] [--pause 0.005]
"""

import argparse
import asyncio
import itertools
import shutil
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

import memwell
from tests.bench import workload
from tests.bench.corpora import open_store
from tests.bench.timing import timed

TICKS = 100
BY_HAND = memwell.Schedule(every=timedelta(days=1))


async def recalls(memory, questions, count, pause, going=lambda: True):
    """Milliseconds, sorted."""
    times = []
    for question in itertools.islice(itertools.cycle(questions), count):
        if not going():
            break
        times.append(await timed(memory.recall(question)))
        await asyncio.sleep(pause)
    return sorted(times)


def p99(times):
    return times[int(len(times) * 0.99)]


async def beside_a_tick(path, options):
    """The tick has the whole store to consolidate. Idle is measured in the same process, before it starts."""
    questions = workload.questions(options.data, 500)
    async with open_store(path, scheduler=BY_HAND) as memory:
        await recalls(memory, questions, 100, 0)
        idle = await recalls(memory, questions, options.recalls, options.pause)
        tick = asyncio.ensure_future(memory.scheduler.run_now())
        busy = await recalls(memory, questions, options.recalls, options.pause, lambda: not tick.done())
        promoted, counts = await memory.count(state="promoted"), (await memory.status()).store.counts
        tick.cancel()
    for name, times in (("idle", idle), ("busy", busy)):
        print(f"recall, {name}: median {median(times):.2f} ms, p99 {p99(times):.2f} ms, of {len(times)}")
    print(f"meanwhile: {promoted} promoted, {counts.get('observation', 0)} observations")
    print(f"busy p99 / idle p99: {p99(busy) / p99(idle):.2f}")


async def main(options, folder):
    costs = []
    for size in options.sizes:
        path = folder / f"{size}.db"
        async with open_store(path) as memory:
            await memory.remember_many(workload.turns(options.data, size))
            await memory.compact()
        shutil.copy(path, folder / "unconsolidated.db")
        async with open_store(path, scheduler=BY_HAND) as memory:
            first = await memory.scheduler.run_now()
            await memory.compact()  # so that no packing goes on beside the measurement
            start = time.process_time()
            wall = median([(await memory.scheduler.run_now()).seconds for _ in range(TICKS)]) * 1000
            costs.append((wall, (time.process_time() - start) * 1000 / TICKS))
        print(f"{size:,} moments: first tick {first.seconds:.1f} s, {first.consolidation}")
        print(f"  unchanged: median {wall:.2f} ms, {costs[-1][1]:.2f} ms of CPU")
    wall, cpu = (large / small for large, small in zip(costs[-1], costs[0], strict=True))
    print(f"unchanged tick, largest / smallest: {wall:.2f}, and {cpu:.2f} in CPU")
    await beside_a_tick(folder / "unconsolidated.db", options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 100_000])
    parser.add_argument("--recalls", type=int, default=1000)
    parser.add_argument("--pause", type=float, default=0.005, help="seconds between recalls")
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(parser.parse_args(), Path(temporary)))
