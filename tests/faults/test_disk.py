import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from memwell import Settings, StorageError
from tests.probes import found, program, run_sql, texts, until

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits, users and signals")


@posix
async def test_a_full_disk_fails_writes_clearly_spares_reads_and_is_recovered_from(open_memory, path):
    source = """
        import resource, sys, memwell
        memory, kept = memwell.open(sys.argv[1]).sync, 0
        unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, unlimited[1]))
        errors = []
        while len(errors) < 30:
            try:
                memory.remember(f"kettle {kept} " + "steam " * 100)
                kept += 1
            except memwell.StorageError as error:
                errors.append(error)
        assert all("space" in error.hint for error in errors), errors
        assert kept and memory.count() == len(memory.search("kettle", limit=999)) == kept
        resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
        memory.remember("room again")
        print(kept + 1)
    """
    kept = int(subprocess.check_output(program(source, path), stderr=subprocess.DEVNULL))
    memory = open_memory(path)
    assert (await memory.count(), (await memory.check()).problems) == (kept, ())


@posix
def test_a_read_only_file_is_refused_untouched_and_works_once_it_is_writable():
    source = """
        import os, sys, memwell, structlog
        memwell.open(":memory:").sync.remember("import all while that is allowed")
        path = sys.argv[1]
        if os.geteuid() == 0:  # root can write anything
            os.chown(os.path.dirname(path), 65534, 65534)
            os.setuid(65534)
        with memwell.open(path).sync as memory:
            memory.remember("one")
        os.chmod(path, 0o444)
        memory = memwell.open(path).sync
        try:
            memory.remember("two")
        except memwell.StorageError as error:
            print("writable" in error.hint, os.listdir(os.path.dirname(path)))
        os.chmod(path, 0o644)
        memory.remember("three")
        print([moment.text for moment in memory.moments()])
    """
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output(program(source, Path(folder, "a.db")), text=True)
    assert printed == "True ['a.db']\n['one', 'three']\n"


async def test_a_failing_commit_stores_nothing_and_the_next_one_works(open_memory, path):
    memory = open_memory(path)
    await memory.remember("My email is ana@example.com")
    assert await memory.search("email")
    run_sql(path, "CREATE TRIGGER fault BEFORE UPDATE ON scopes BEGIN SELECT RAISE(ABORT, 'fault'); END")
    for _ in range(20):
        with pytest.raises(StorageError):
            await memory.remember("My email is now anika@example.com")
    assert await found(memory, "email") == ["My email is ana@example.com"]
    run_sql(path, "DROP TRIGGER fault")
    await memory.remember("My email is now anika@example.com")
    assert [fact.value for fact in await memory.facts.current()] == ["anika@example.com"]
    assert (await memory.check()).problems == ()


async def test_a_lock_held_for_long_fails_writes_clearly_and_spares_reads(open_memory, path):
    memory = open_memory(path, settings=Settings(lock_timeout=0.1))
    await memory.remember("one")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="lock_timeout"):
            await memory.remember("two")
        assert await found(memory, "one") == await found(open_memory(path), "one") == ["one"]
    await memory.remember("three")
    assert await texts(memory) == ["one", "three"]


@pytest.mark.parametrize("end", [100, 8192, 50_000, -4096, -1024, -1])
async def test_a_truncated_file_is_an_error_and_works_again_once_restored(open_memory, path, end):
    async with open_memory(path, pipeline=[]) as memory:
        await memory.remember_many(f"kettle {n}" for n in range(500))
    whole = path.read_bytes()
    os.truncate(path, end % len(whole))
    memory = open_memory(path)
    with pytest.raises(StorageError, match=r"truncated|not a memwell store"):
        await memory.search("kettle", limit=999)
    path.write_bytes(whole)
    assert len(await memory.search("kettle", limit=999)) == 500


async def test_a_damaged_vector_is_never_used_and_is_loudly_replaced(open_memory, path, embedder, caplog):
    async with open_memory(path, embedder=embedder) as memory:
        await memory.remember_many(["our beagle barks", "the sedan is blue"])
    (dog, _), (_, car) = run_sql(path, "SELECT c.id, c.data FROM vectors v JOIN content c ON c.id = v.content")
    ((head,),) = run_sql(path, f"SELECT substr(data, 1, 12) FROM content WHERE id = {dog}")
    run_sql(path, f"UPDATE content SET data = x'{(head + car[12:]).hex()}' WHERE id = {dog}")
    memory = open_memory(path, embedder=embedder)
    assert await found(memory, "automobile") == ["the sedan is blue"]
    assert "vector_damaged" in caplog.text
    assert (await memory.check(repair=True)).repaired
    await until(lambda: found(memory, "puppy"))


@posix
@pytest.mark.parametrize("way", ["memory.sync.remember(text)", "asyncio.run(memory.remember(text))"])
async def test_ctrl_c_ends_the_program_and_keeps_what_was_acknowledged(open_memory, path, way):
    source = f"""
        import asyncio, itertools, signal, sys, memwell
        signal.signal(signal.SIGINT, signal.default_int_handler)
        memory = memwell.open(sys.argv[1])
        for text in map(str, itertools.count()):
            {way}
            print(text, flush=True)
    """
    with subprocess.Popen(program(source, path), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        lines = [process.stdout.readline() for _ in range(30)]
        process.send_signal(signal.SIGINT)
        lines += process.stdout
        assert "KeyboardInterrupt" in process.stderr.read().splitlines()
    assert {line.strip() for line in lines} <= set(await texts(open_memory(path)))
