"""Kills a process at random points in mixed work, and checks the store after each.

python -m tests.faults.kills FOLDER KILLS [SEED]
"""

import asyncio
import json
import os
import random
import signal
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path

import memwell
from tests.embedders import build_model
from tests.probes import on_disk

KILLS_A_STORE = 10
NOTES = 300
_HAS_ENDED = os.WEXITED | os.WNOHANG | os.WNOWAIT
BIRDS = ["heron", "kestrel", "plover"]


def marker(name):
    return f"zq{name}x"


class Worker:
    """Writes down each step before it starts, and again once it is acknowledged."""

    def __init__(self, memory, folder, life, seed):
        self.memory, self.folder, self.chance = memory, folder, random.Random(seed)
        self.names = (f"{life}n{n}" for n in count())
        self.log = os.open(folder / "steps", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self.chats = []

    async def step(self, kind, name, call):
        os.write(self.log, f"begun {kind} {name}\n".encode())
        await call
        os.write(self.log, f"done {kind} {name}\n".encode())

    async def chat(self):
        name = next(self.names)
        said = ["We decided to use the {} queue.", "Noted: dog, {}.", "I prefer the {} car."]
        turns = [{"role": "user", "content": text.format(marker(name))} for text in said]
        await self.step("chat", name, self.memory.scope("chat").remember(turns, tags=[name], task=marker(name)))
        self.chats.append(name)

    async def erase(self):
        if self.chats:
            name = self.chats.pop(self.chance.randrange(len(self.chats)))
            await self.step("erase", name, self.memory.scope("chat").erase(tags=[name]))

    async def change(self):
        name = next(self.names)
        await self.step("change", name, self.memory.scope("ana").remember(f"My email is {name}@example.com"))

    async def load(self):
        name = next(self.names)
        rows = (json.dumps({"text": f"{BIRDS[n % 3]} sighting {name} {n}"}) for n in range(NOTES))
        (self.folder / f"{name}.jsonl").write_text("\n".join(rows))
        await self.step("import", name, self.memory.scope("notes", name).import_file(self.folder / f"{name}.jsonl"))

    async def consolidate(self):
        await self.memory.scope("chat").search("queue")
        await self.step("consolidate", next(self.names), self.memory.scope("chat").consolidate())

    async def compact(self):
        await self.step("compact", next(self.names), self.memory.compact())

    async def run(self):
        async def keep(*jobs):
            while True:
                await self.chance.choice(jobs)()

        await self.step("open", next(self.names), self.memory.count())
        upkeep = keep(self.load, self.consolidate, self.consolidate, self.compact)
        await asyncio.gather(keep(self.chat, self.chat, self.erase), keep(self.change), upkeep)


async def verify(memory, folder, seen):
    """Checks every step so far. Returns the kinds of the steps that the last kill interrupted."""
    lines = (folder / "steps").read_text().splitlines() if (folder / "steps").exists() else []
    steps = {(kind, name): state for state, kind, name in map(str.split, lines)}
    fresh = {step: state for step, state in steps.items() if step not in seen}
    seen.update(steps)
    report = await memory.check()
    assert not report.problems, report.problems

    chat = memory.scope("chat")
    held = Counter([moment.tags[0] async for moment in chat.moments()])
    for (kind, name), state in steps.items():
        if kind == "chat":
            erased = steps.get(("erase", name))
            allowed = {0} if erased == "done" else {3} if state == "done" and not erased else {0, 3}
            assert held[name] in allowed, (name, state, erased, held[name])
    assert {task.name for task in await chat.tasks.list()} == {marker(name) for name in held}
    assert len(await chat.search("queue", limit=100_000, about="queue")) == len(held)

    for (kind, name), state in fresh.items():
        if (kind, state) == ("erase", "done"):
            assert not on_disk(folder / "store.db", marker(name)), name
        if kind == "import":
            notes = memory.scope("notes", name)
            if state == "begun":
                await notes.import_file(folder / f"{name}.jsonl")
            assert await notes.count() == NOTES, (name, state)

    emails = [moment.text.split()[-1] async for moment in memory.scope("ana").moments()]
    assert {
        f"{name}@example.com" for (kind, name), state in steps.items() if (kind, state) == ("change", "done")
    } <= set(emails)
    assert [fact.value for fact in await memory.scope("ana").facts.current()] == emails[-1:]
    return [kind for (kind, _), state in fresh.items() if state == "begun"], Counter(fresh.values())["done"]


def size_of(path):
    return path.stat().st_size if path.exists() else 0


def campaign(root, kills, seed):
    chance, interrupted, acknowledged = random.Random(seed), Counter(), 0
    embedder = memwell.Model2Vec(build_model(root / "model"))
    with memwell.open(":memory:", embedder=embedder).sync as warm:  # so that each child starts at once
        warm.remember("My email is warm@example.com")
    for life in range(kills):
        folder, first = root / str(life // KILLS_A_STORE), life % KILLS_A_STORE == 0
        if first:
            folder.mkdir()
            seen = set()
        options = {"embedder": embedder, "secret_key": bytes(32)}
        if (child := os.fork()) == 0:
            try:
                asyncio.run(Worker(memwell.open(folder / "store.db", **options), folder, life, f"{seed} {life}").run())
            except BaseException:
                sys.excepthook(*sys.exc_info())
            os._exit(1)
        # By progress rather than time, so that a slow machine is tested as deeply.
        # A store's first kill lands in its migration.
        watched = folder / ("store.db" if first else "steps")
        goal = -1 if first else size_of(watched) + int(chance.expovariate(1 / 1500))
        while (not watched.exists() or size_of(watched) <= goal) and not os.waitid(os.P_PID, child, _HAS_ENDED):
            time.sleep(0.0005)
        time.sleep(chance.uniform(0, 0.006))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, "the worker failed by itself"
        memory = memwell.open(folder / "store.db", **options)
        kinds, done = asyncio.run(verify(memory, folder, seen))
        memory.sync.close()
        interrupted.update(kinds)
        acknowledged += done
    return {"kills": kills, "acknowledged": acknowledged, "interrupted": interrupted}


if __name__ == "__main__":
    print(json.dumps(campaign(Path(sys.argv[1]), int(sys.argv[2]), int([*sys.argv, 0][3]))))
