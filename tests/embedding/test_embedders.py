import asyncio
import shutil
import subprocess

import pytest

from memwell import AdapterError, Model2Vec, Settings
from tests.embedders import build_model
from tests.probes import found, program, until

NOTES = ["our beagle barks", "the sedan is blue", "dinner at eight"]


class Wrapped:
    """A real model behind an async embedder whose answers a test can spoil."""

    def __init__(self, model, name="wrapped"):
        self.model, self.name, self.fault, self.calls = model, name, None, []

    async def embed(self, texts, *, purpose):
        self.calls.append((purpose, texts))
        if self.fault is not None:
            return await self.fault(texts)
        return self.model.embed(texts).tolist()


async def filled(memory):
    async def none_missing():
        return (await memory.status()).missing_vectors == 0

    await until(none_missing)


async def test_vectors_find_a_paraphrase_and_are_not_computed_again_on_reopening(open_memory, embedder):
    async with open_memory(embedder=Wrapped(embedder)) as memory:
        await memory.remember_many([*NOTES, {"content": "my guitar", "persist": False}])
        assert await found(memory, "piano") == ["my guitar"]
    wrapped = Wrapped(embedder)
    assert await found(open_memory(embedder=wrapped), "puppy") == ["our beagle barks"]
    assert not set(NOTES) & {text for _, texts in wrapped.calls for text in texts}


async def test_an_update_replaces_the_vectors(open_memory, embedder):
    memory = open_memory(embedder=embedder)
    receipts = await memory.remember_many(NOTES)
    await memory.update(receipts[0].id, text="my guitar")
    assert (await found(memory, "puppy"), await found(memory, "piano")) == ([], ["my guitar"])


async def raises(texts):
    raise ConnectionError(texts)


async def hangs(texts):
    await asyncio.Event().wait()


async def returns_too_few(texts):
    return []


async def returns_nan(texts):
    return [[float("nan")] * 64 for _ in texts]


@pytest.mark.parametrize("fault", [raises, hangs, returns_too_few, returns_nan])
async def test_while_the_embedder_fails_writes_are_kept_and_vectors_come_later(open_memory, embedder, fault, caplog):
    wrapped = Wrapped(embedder)
    wrapped.fault = fault
    memory = open_memory(embedder=wrapped, settings=Settings(embed_timeout=0.1, embed_retries=0))
    receipts = await memory.remember_many(NOTES)
    assert "embedder" in receipts[0].warnings[0]
    assert await found(memory, "beagle") == ["our beagle barks"]
    status = await memory.status()
    assert (status.missing_vectors, any("failing" in note for note in status.notes)) == (3, True)
    assert "beagle" not in caplog.text + repr(status) + repr(receipts[0].warnings)
    wrapped.fault = None
    await filled(memory)
    assert await found(memory, "puppy") == ["our beagle barks"]


async def test_a_passing_failure_is_retried(open_memory, embedder):
    wrapped = Wrapped(embedder)

    async def once(texts):
        wrapped.fault = None
        raise ConnectionError

    wrapped.fault = once
    assert (await open_memory(embedder=wrapped).remember("our beagle")).warnings == ()


async def test_one_text_that_the_embedder_refuses_does_not_hold_back_the_others(open_memory, embedder):
    async with open_memory() as memory:
        await memory.remember_many(["poison", *NOTES])
    wrapped = Wrapped(embedder)

    async def picky(texts):
        return await raises(texts) if "poison" in texts else embedder.embed(texts)

    wrapped.fault = picky
    memory = open_memory(embedder=wrapped)
    await until(lambda: found(memory, "puppy"))
    assert (await memory.status()).missing_vectors == 1


@pytest.mark.parametrize("name", ["wrapped", "another"])
async def test_a_changed_embedder_loses_nothing_and_is_caught_up_with(open_memory, embedder, tmp_path, name):
    async with open_memory(embedder=Wrapped(embedder)) as memory:
        await memory.scope("ana").remember_many(NOTES)
    memory = open_memory(embedder=Wrapped(Model2Vec(build_model(tmp_path / "wider", 96)), name))
    assert await found(memory.scope("ana"), "beagle") == ["our beagle barks"]
    await filled(memory)
    assert await found(memory.scope("ana"), "puppy") == ["our beagle barks"]


def test_a_model_that_is_not_cached_is_not_downloaded_unless_asked():
    with pytest.raises(AdapterError, match="download=True"):
        Model2Vec("nobody/no-such-model").embed(["dog"])


def test_a_cached_model_loads_with_no_request(model_folder, tmp_path, monkeypatch):
    repository, revision = tmp_path / "models--someone--tiny", "0" * 40
    shutil.copytree(model_folder, repository / "snapshots" / revision)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(revision)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    source = """
        import os, sys, memwell
        sys.addaudithook(lambda event, _: os._exit(1) if event in ("socket.connect", "socket.getaddrinfo") else None)
        print([memwell.Model2Vec("someone/tiny", download).embed(["dog"]).shape for download in (False, True)])
    """
    assert subprocess.check_output(program(source), text=True) == "[(1, 64), (1, 64)]\n"


def test_the_end_of_a_text_of_many_tokens_is_embedded_too(embedder):
    short, long = embedder.embed(["dog " * 600, "dog " * 600 + "car " * 600])
    assert short @ long < 0.9
