import os
import random
import subprocess

import pytest

from tests.probes import found, program, texts

WRITER = """
    import asyncio, itertools, sys, memwell
    async def write(memory, name):
        for n in itertools.count():
            await memory.remember(f"{sys.argv[2]} {name} {n}")
            print(sys.argv[2], name, n, flush=True)
    async def main():
        memory = memwell.open(sys.argv[1])
        await asyncio.gather(*(write(memory, name) for name in range(4)))
    asyncio.run(main())
"""


async def test_kill_9_during_writes_loses_nothing_acknowledged(target, open_memory):
    acknowledged, chance = set(), random.Random(3)
    for round in range(3):
        with subprocess.Popen(program(WRITER, target, round), stdout=subprocess.PIPE, text=True) as writer:
            lines = [writer.stdout.readline() for _ in range(chance.randrange(5, 300))]
            writer.kill()
            acknowledged.update(line[:-1] for line in [*lines, *writer.stdout] if line.endswith("\n"))
    assert len(acknowledged) >= 15
    assert acknowledged <= set(await texts(open_memory()))


async def test_two_processes_share_a_store_and_see_each_others_writes(target, open_memory):
    source = """
        import sys, memwell
        memory, name = memwell.open(sys.argv[1]).sync, sys.argv[2]
        for n in range(50):
            memory.remember(f"{name} wrote {n}")
            memory.search("wrote")
        print(flush=True), input()
        print(memory.count(), len(memory.search("ana", limit=99)), len(memory.search("ben", limit=99)))
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    workers = [subprocess.Popen(program(source, target, name), **pipes) for name in ("ana", "ben")]
    assert [worker.stdout.readline() for worker in workers] == ["\n", "\n"]
    assert [worker.communicate("\n")[0] for worker in workers] == ["100 50 50\n"] * 2


async def test_a_program_that_never_closes_exits_quietly_and_its_write_is_kept(target, open_memory):
    source = """
        import asyncio, sys, threading, memwell
        memory = memwell.open(sys.argv[1], settings=memwell.Settings(plug_timeout=0.1))
        asyncio.run(memory.remember("kept"))
        try:
            memory.sync.remember("never", plugs=[lambda draft: threading.Event().wait()])
        except memwell.PlugError:
            pass
    """
    result = subprocess.run(program(source, target), capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
    assert await texts(open_memory()) == ["kept"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform cannot fork")
async def test_a_program_that_forks_loses_nothing_on_either_side(target, open_memory):
    source = """
        import os, sys, threading, memwell
        memory, scratch = memwell.open(sys.argv[1]).sync, memwell.open(":memory:").sync
        memory.remember("note before"), scratch.remember("scratch")
        busy = threading.Thread(target=lambda: [memory.remember(f"note thread {n}") for n in range(50)])
        busy.start()
        child = os.fork()
        for n in range(50):
            (memory if n % 2 else memwell.open(sys.argv[1]).sync).remember(f"note {bool(child)} {n}")
        assert scratch.count() == 1
        if not child:
            os._exit(0)
        busy.join()
        sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    subprocess.run(program(source, target), check=True, timeout=120)
    assert len(await found(open_memory(), "note", limit=999)) == 151


def test_importing_memwell_loads_nothing_heavy():
    heavy = {"model2vec", "structlog", "cryptography", "memwell_plugs", "psycopg", "typer", "rich"}
    loaded = subprocess.check_output(program("import sys, memwell; print(*sys.modules)"), text=True).split()
    assert not heavy & set(loaded)
