"""Search, opening and write speed beside other local memories, each measured in a process of its own.

    pip install remembrane chromadb langgraph langgraph-checkpoint-sqlite orjson
    python -m tests.bench.speed CONVERSATIONS.jsonl.gz MODEL2VEC_FOLDER --folder SCRATCH

LangGraph's store needs a Python that can load SQLite extensions. Stores that are already in the folder are used again.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench import workload
from tests.bench.systems import SYSTEMS

READERS = ("memwell", "memwell-words", "remembrane", "langgraph", "chroma")
WRITERS = ("memwell", "memwell-no-plugs", "langgraph")
QUESTIONS, SECONDS, ROUNDS = 300, 6, 3


def megabytes(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


async def timed(call):
    started = time.perf_counter()
    await call
    return time.perf_counter() - started


async def median_ms(arguments, call, before=None):
    """Over as many of the arguments as fit in a few seconds, and at least five."""
    times, deadline = [], time.monotonic() + SECONDS
    for argument in arguments:
        if before is not None:
            await before()
        times.append(await timed(call(argument)))
        if len(times) >= 5 and time.monotonic() > deadline:
            break
    return 1000 * median(times)


async def with_lag(call):
    """How long a call took, and the 99th percentile of how late a 1 ms timer on this loop was meanwhile."""
    lags, task = [], asyncio.ensure_future(timed(call))
    while not task.done():
        lags.append(await timed(asyncio.sleep(0.001)) - 0.001)
    return task.result(), 1000 * sorted(lags)[int(0.99 * len(lags))]


def store_of(options, system):
    return options.folder / f"{system}-{options.size}"


async def build(options, system):
    embedder, turns = workload.Precomputed(options.model), list(workload.turns(options.data, options.size))
    embedder.vectors([turn["content"] for turn in turns])
    async with SYSTEMS[system]()(store_of(options, system), embedder) as store:
        return {"seconds": await timed(store.load(turns))}


async def warm(options, system):
    """Fill the disk cache, and embed beforehand all that the measured process will ask for."""
    embedder = workload.Precomputed(options.model, options.folder / "vectors")
    asked = workload.questions(options.data, QUESTIONS)
    embedder.vectors(asked)
    async with SYSTEMS[system]()(store_of(options, system), embedder) as store:
        await store.search(asked[0])
    embedder.save(options.folder / "vectors")
    return {}


async def read(options, system):
    embedder = workload.Precomputed(options.model, options.folder / "vectors")
    asked, opening = workload.questions(options.data, QUESTIONS), SYSTEMS[system]()
    resident, started = megabytes("VmRSS"), time.perf_counter()
    async with opening(store_of(options, system), embedder) as store:
        assert await store.search(asked[0])
        result = {"open_ms": 1000 * (time.perf_counter() - started), "open_mb": megabytes("VmHWM") - resident}
        result["process_mb"] = megabytes("VmHWM")
        result["search_ms"] = await median_ms(asked, store.search)
        if hasattr(store, "recall"):
            result["recall_ms"] = await median_ms(asked, store.recall)

            async def searches():
                for question in asked:
                    await store.recall(question)

            _, result["lag_ms"] = await with_lag(searches())
        fresh = [turn | {"occurred_at": None} for turn in workload.turns(options.data, 100, seed=time.time_ns())]
        embedder.vectors([turn["content"] for turn in fresh])
        result["after_write_ms"] = await median_ms(asked[:100], store.search, lambda: store.write(fresh.pop()))
    return result


async def write(options, system):
    embedder, opening = workload.Precomputed(options.model), SYSTEMS[system]()
    turns = list(workload.turns(options.data, 10_000))
    embedder.vectors([turn["content"] for turn in turns])

    async def one_by_one(store, share):
        for turn in share:
            await store.write(turn)

    async def together(store, share):
        await asyncio.gather(*(one_by_one(store, share[n::64]) for n in range(64)))

    ways = {"one": (one_by_one, 1500), "many": (together, 6400), "bulk": (lambda store, share: store.load(share), 9900)}
    runs = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, (way, size) in ways.items():
            with tempfile.TemporaryDirectory(dir=options.folder) as folder:
                async with opening(Path(folder) / "store", embedder) as store:
                    await one_by_one(store, turns[-100:])
                    seconds, lag = await with_lag(way(store, turns[:size]))
            runs[name].append((size / seconds, lag))
    return {name: [median(column) for column in zip(*rounds, strict=True)] for name, rounds in runs.items()}


def in_own_process(job, system):
    command = [sys.executable, "-m", "tests.bench.speed", *sys.argv[1:], "--job", job, system]
    result = json.loads(subprocess.check_output(command, text=True).splitlines()[-1])
    if result:
        print(
            f"{job:6}{system:18}{json.dumps(json.loads(json.dumps(result), parse_float=lambda x: round(float(x), 2)))}"
        )
    return result


def ratios(reads, writes):
    """Each target's name, the ratio measured, and the least ratio that meets it."""
    if set(READERS) <= reads.keys():
        ours, words, remembrane, langgraph, chroma = (reads[system] for system in READERS)
        for when in ("search_ms", "after_write_ms"):
            for peer, theirs, least in (
                ("remembrane", remembrane, 100),
                ("langgraph", langgraph, 40),
                ("chroma", chroma, 1 / 3),
            ):
                yield f"{when} with vectors, times as fast as {peer}", theirs[when] / ours[when], least
        yield "search without vectors, times as fast as remembrane", remembrane["search_ms"] / words["search_ms"], 200
        yield "search without vectors, times as fast as chroma", chroma["search_ms"] / words["search_ms"], 1
        yield "open to first answer, times as fast as remembrane", remembrane["open_ms"] / ours["open_ms"], 5
        yield "remembrane's memory over ours, whole process", remembrane["process_mb"] / ours["process_mb"], 3
    for system in reads.keys() & set(READERS[:2]):
        yield f"{system}: search time over recall time", reads[system]["search_ms"] / reads[system]["recall_ms"], 0.5
    if set(WRITERS) <= writes.keys():
        yield (
            "one writer, times as fast as langgraph",
            writes["memwell"]["one"][0] / writes["langgraph"]["one"][0],
            1.25,
        )
    for system, way, least in (
        ("memwell", "many", 2),
        ("memwell", "bulk", 2),
        (WRITERS[1], "many", 3),
        (WRITERS[1], "bulk", 5),
    ):
        if system in writes:
            yield f"{system}: {way}, times its one writer", writes[system][way][0] / writes[system]["one"][0], least
            yield f"{system}: {way}, 10 ms over the loop's p99 lag", 10 / writes[system][way][1], 1


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--read", nargs="*", default=READERS, choices=READERS)
    parser.add_argument("--write", nargs="*", default=WRITERS, choices=WRITERS)
    parser.add_argument("--job", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        job = {"build": build, "warm": warm, "read": read, "write": write}[options.job[0]]
        print(json.dumps(asyncio.run(job(options, options.job[1]))))
        return
    options.folder.mkdir(parents=True, exist_ok=True)
    reads = {}
    for system in options.read:
        if not store_of(options, system).exists():
            in_own_process("build", system)
        in_own_process("warm", system)
        reads[system] = in_own_process("read", system)
    writes = {system: in_own_process("write", system) for system in options.write}
    for name, ratio, least in ratios(reads, writes):
        print(f"{name:64}{ratio:9.2f}   target {least:6.2f}   {'met' if ratio >= least else 'MISSED'}")


if __name__ == "__main__":
    main()
