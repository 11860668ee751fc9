"""What erasing one moment costs in a small scope and in a large one, beside a write and a rebuild of the index.

python -m tests.bench.erasure DATA.jsonl.gz [--sizes 1000 100000] [--erasures 20]
"""

import argparse
import asyncio
import itertools
import random
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.bench.corpora import open_store, real_turns
from tests.bench.timing import timed
from tests.governance.markers import marker, markers_on_disk

QUERY = "what happened last weekend?"


def stored_segments(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM segments WHERE shelf = 'moments'").fetchone()[0]


async def settle(memory, path, size):
    """Wait until the stored index covers the scope, so that no measurement shares the machine with packing."""
    await memory.search(QUERY)
    while stored_segments(path) < size // 1024:
        await asyncio.sleep(0.05)


async def measure(path, turns, size, erasures):
    times = {name: [] for name in ("remember one", "erase one", "erase one, reason quotes it", "next search")}
    async with open_store(path) as memory:
        items = (
            {"content": f"{turn['text']} {marker(n)}", "speaker": turn["speaker"]}
            for n, turn in zip(range(size), itertools.cycle(turns), strict=False)
        )
        ids = [receipt.id for receipt in await memory.remember_many(items)]
        doomed = random.Random(0).sample(range(size), erasures)
        for round, n in enumerate(doomed):
            await settle(memory, path, size)
            times["remember one"].append(await timed(memory.remember(f"One more note, number {n}.")))
            if round % 2:
                times["erase one, reason quotes it"].append(await timed(memory.erase(ids[n], reason=marker(n))))
            else:
                times["erase one"].append(await timed(memory.erase(ids[n])))
            times["next search"].append(await timed(memory.search(QUERY)))
        left = markers_on_disk(path)
        assert left == set(map(marker, set(range(size)) - set(doomed))), "the file holds other words than it should"
        await memory.remember("Zqana came by.")
        times["erase(about=)"] = [await timed(memory.erase(about="Zqana"))]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM segments")
    async with open_store(path) as memory:
        times["rebuild the index"] = [await timed(memory.search(QUERY))]
    return {name: median(samples) for name, samples in times.items()}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 100_000])
    parser.add_argument("--erasures", type=int, default=20)
    arguments = parser.parse_args()
    turns = real_turns(arguments.data)
    with tempfile.TemporaryDirectory() as folder:
        results = [await measure(Path(folder, f"{n}.db"), turns, n, arguments.erasures) for n in arguments.sizes]
    print(f"{'median ms':30}", *(f"{size:>10,}" for size in arguments.sizes))
    for name in results[0]:
        print(f"{name:30}", *(f"{result[name]:10.1f}" for result in results))
    large = results[-1]
    share = (large["erase one"] + large["next search"]) / large["rebuild the index"]
    print(f"An erasure and the next search cost {share:.1%} of a rebuild.")


if __name__ == "__main__":
    asyncio.run(main())
