import subprocess

from tests.probes import program


def test_plugs_that_hang_on_every_thread_they_may_have_stop_no_other_work_and_are_recovered_from(path):
    source = """
        import asyncio, io, sys, threading, memwell

        async def main():
            memory, release = memwell.open(sys.argv[1], settings=memwell.Settings(plug_timeout=0.5)), threading.Event()
            hung = []
            hang = lambda draft: hung.append(1) or release.wait()
            while len(hung) < 256:
                calls = [memory.remember(str(n), plugs=[hang]) for n in range(300)]
                assert set(map(type, await asyncio.gather(*calls, return_exceptions=True))) == {memwell.PlugError}
            async with asyncio.timeout(20):
                await memory.remember("A long text is read on a thread. " * 1000)
                await memory.export(io.BytesIO())
            release.set()
            await memwell.open(sys.argv[1]).remember("after", plugs=[lambda draft: draft])
            print(await memory.count(), len(hung))

        asyncio.run(main())
    """
    assert subprocess.check_output(program(source, path), text=True) == "2 256\n"
