"""Search, opening and write speed beside other local memories, each measured in a process of its own.

    pip install remembrane chromadb langgraph langgraph-checkpoint-sqlite orjson
    python -m tests.bench.speed CONVERSATIONS.jsonl.gz MODEL2VEC_FOLDER --folder SCRATCH

LangGraph's store needs a Python that can load SQLite extensions. Stores that are already in the folder are used again.
A shared machine's speed drifts, so the systems take turns for several rounds, and each ratio is taken within a round.
"""

import argparse
import asyncio
import compileall
import json
import random
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from tests.bench import workload
from tests.bench.systems import SYSTEMS

READERS = ("memwell", "memwell-words", "remembrane", "langgraph", "chroma")
WRITERS = ("langgraph", "memwell", "memwell-no-plugs")
QUESTIONS, SECONDS, BLOCK = 600, 2, 10


def megabytes(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


async def timed(call):
    started = time.perf_counter()
    await call
    return time.perf_counter() - started


async def median_ms(arguments, call, before=None):
    """Over as many of the arguments as fit in a few seconds, and at least three."""
    times, deadline = [], time.monotonic() + SECONDS
    for argument in arguments:
        if before is not None:
            await before()
        times.append(await timed(call(argument)))
        if len(times) >= 3 and time.monotonic() > deadline:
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


async def search_and_recall(store, searched, recalled):
    """In turn, a few at a time, and on different questions: a second call would find the first one's records cached."""
    searches, recalls = [], []
    for start in range(0, len(recalled), BLOCK):
        searches += [await timed(store.search(question)) for question in searched[start : start + BLOCK]]
        recalls += [await timed(store.recall(question)) for question in recalled[start : start + BLOCK]]
    return {"search_ms": 1000 * median(searches), "recall_ms": 1000 * median(recalls)}


async def read(options, system):
    embedder = workload.Precomputed(options.model, options.folder / "vectors")
    asked, opening = workload.questions(options.data, QUESTIONS), SYSTEMS[system]()
    random.Random(options.round).shuffle(asked)
    first, searched, recalled, after_write = asked[0], asked[1:241], asked[241:481], asked[481:]
    resident, started = megabytes("VmRSS"), time.perf_counter()
    async with opening(store_of(options, system), embedder) as store:
        await store.search(first)
        result = {"open_ms": 1000 * (time.perf_counter() - started), "open_mb": megabytes("VmHWM") - resident}
        result["process_mb"] = megabytes("VmHWM")
        if hasattr(store, "recall"):
            result |= await search_and_recall(store, searched, recalled)
            _, result["lag_ms"] = await with_lag(median_ms(recalled, store.recall))
        else:
            result["search_ms"] = await median_ms(searched, store.search)
        fresh = [turn | {"occurred_at": None} for turn in workload.turns(options.data, 120, seed=time.time_ns())]
        embedder.vectors([turn["content"] for turn in fresh])
        result["after_write_ms"] = await median_ms(after_write, store.search, lambda: store.write(fresh.pop()))
        assert await store.search(searched[0]) or await store.search(searched[1])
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
    result = {}
    for name, (way, size) in ways.items():
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            async with opening(Path(folder) / "store", embedder) as store:
                await one_by_one(store, turns[-100:])
                seconds, result[f"{name}_lag_ms"] = await with_lag(way(store, turns[:size]))
        result[name] = size / seconds
    return result


def in_own_process(job, system, round=0):
    command = [sys.executable, "-m", "tests.bench.speed", *sys.argv[1:], "--job", job, system, "--round", str(round)]
    return json.loads(subprocess.check_output(command, text=True).splitlines()[-1])


def show(job, system, results):
    figures = ", ".join(f"{name} {median(result[name] for result in results):,.2f}" for name in results[0])
    print(f"{job:6}{system:18}{figures}", flush=True)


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
    for system in sorted(reads.keys() & set(READERS[:2])):
        yield f"{system}: search time over recall time", reads[system]["search_ms"] / reads[system]["recall_ms"], 0.5
        yield f"{system}: recalls, 10 ms over the loop's p99 lag", 10 / reads[system]["lag_ms"], 1
    if {"memwell", "langgraph"} <= writes.keys():
        yield "one writer, times as fast as langgraph", writes["memwell"]["one"] / writes["langgraph"]["one"], 1.25
    for system, targets in (("memwell", {"many": 2, "bulk": 2}), ("memwell-no-plugs", {"many": 3, "bulk": 5})):
        for way, least in targets.items() if system in writes else ():
            yield f"{system}: {way}, times its one writer", writes[system][way] / writes[system]["one"], least
            yield f"{system}: {way}, 10 ms over the loop's p99 lag", 10 / writes[system][f"{way}_lag_ms"], 1


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("model")
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--read", nargs="*", default=READERS, choices=READERS)
    parser.add_argument("--write", nargs="*", default=WRITERS, choices=WRITERS)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--round", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--job", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.job:
        job = {"build": build, "warm": warm, "read": read, "write": write}[options.job[0]]
        print(json.dumps(asyncio.run(job(options, options.job[1]))))
        return
    options.folder.mkdir(parents=True, exist_ok=True)
    for package in ("memwell", "memwell_plugs"):  # as pip has done for the peers
        compileall.compile_dir(Path(find_spec(package).origin).parent, quiet=1)
    for system in options.read:
        if not store_of(options, system).exists():
            show("build", system, [in_own_process("build", system)])
        in_own_process("warm", system)
    rounds = [
        (
            {system: in_own_process("read", system, round) for system in options.read},
            {system: in_own_process("write", system) for system in options.write},
        )
        for round in range(options.rounds)
    ]
    for job, results in zip(("read", "write"), zip(*rounds, strict=True), strict=True):
        for system in results[0]:
            show(job, system, [result[system] for result in results])
    for target in zip(*(ratios(*round) for round in rounds), strict=True):
        (name, _, least), measured = target[0], [ratio for _, ratio, _ in target]
        spread, verdict = (
            f"({min(measured):.2f} to {max(measured):.2f})",
            "met" if median(measured) >= least else "MISSED",
        )
        print(f"{name:60}{median(measured):8.2f} {spread:20} target {least:6.2f}   {verdict}")


if __name__ == "__main__":
    main()
