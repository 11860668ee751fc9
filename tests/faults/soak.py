"""Steady mixed work on a store of steady size, or opening and closing, with what the process holds sampled.

python -m tests.faults.soak FOLDER work SECONDS
python -m tests.faults.soak FOLDER reopen TIMES
"""

import asyncio
import gc
import json
import os
import random
import sys
import time
from datetime import timedelta
from itertools import count
from pathlib import Path

import memwell
from tests.embedders import TOPICS, build_model

WORDS = " ".join(TOPICS).split()
SCOPES, KEYS, SAMPLES = 10, 40, 20


def sample(path):
    gc.collect()
    status, log = Path("/proc/self/status").read_text(), Path(f"{path}-wal")
    return {
        "memory_mb": round(int(status.split("VmRSS:")[1].split()[0]) / 1024, 1),
        "threads": int(status.split("Threads:")[1].split()[0]),
        "handles": len(os.listdir("/proc/self/fd")),
        "wal_mb": round(log.stat().st_size / 2**20, 1) if log.exists() else 0,
    }


def unchanged(draft):
    """A sync plug, so that the worker threads are part of the soak."""
    return draft


async def step(memory, chance, n):
    scope, text = memory.scope(str(chance.randrange(SCOPES))), " ".join(chance.choices(WORDS, k=12))
    key = str(chance.randrange(KEYS))
    await scope.remember(
        f"{text}. The timeout is {n % 7 + 1} seconds.", key=key, stream="s", plugs=[lambda draft: draft]
    )
    await scope.remember(f"{text} {n}", persist=False)
    await scope.recall(chance.choice(WORDS), max_tokens=400)
    if n % 5 == 0:
        await scope.erase(key=str(chance.randrange(KEYS)))
    if n % 400 == 0:
        await scope.erase_scope()


async def work(path, seconds, **options):
    settings = memwell.Settings(max_candidates=100, memory_budget=4 << 20)
    schedule = memwell.Schedule(every=timedelta(seconds=min(10, seconds / 4)), min_attention=1000)
    chance, steps, samples, started = random.Random(0), count(1), [], time.monotonic()
    async with memwell.open(path, settings=settings, scheduler=schedule, **options) as memory:
        never_read = memory.scope("0").subscribe()
        while len(samples) < SAMPLES:
            await asyncio.gather(*(step(memory, chance, next(steps)) for _ in range(4)), asyncio.sleep(0.2))
            if time.monotonic() - started > seconds * (len(samples) + 1) / SAMPLES:
                samples.append(sample(path))
        await never_read.aclose()
        assert not (await memory.check()).problems
        assert not any(actor.restarts for actor in (await memory.status()).actors.values())
    return next(steps) - 1, samples


async def reopen(path, times, **options):
    chance, samples = random.Random(0), []
    for n in range(1, int(times) + 1):
        async with memwell.open(path, **options) as memory:
            await step(memory, chance, n)
            memory.sync.count()
        if n % max(1, times // SAMPLES) == 0:
            samples.append(sample(path))
    return times, samples


if __name__ == "__main__":
    folder, job = Path(sys.argv[1]), {"work": work, "reopen": reopen}[sys.argv[2]]
    embedder = memwell.Model2Vec(build_model(folder / "model"))
    steps, samples = asyncio.run(job(folder / "soak.db", int(sys.argv[3]), embedder=embedder, secret_key=bytes(32)))
    print(json.dumps({"steps": steps, **{name: [one[name] for one in samples] for name in samples[0]}}))
