import pytest

from memwell import NotFound, Settings
from tests.probes import found, run_sql, texts, until


async def test_scopes_leave_under_the_budget_and_load_again_on_demand(open_memory):
    memory = open_memory(settings=Settings(memory_budget=200_000))
    for n in range(30):
        await memory.scope(str(n)).remember_many(f"kettle {n} {m}" for m in range(20))
        await memory.scope(str(n)).search("kettle")
    status = await memory.status()
    assert 0 < status.hot_scopes < 30
    assert status.hot_bytes <= 200_000
    assert len(await memory.scope("0").search("kettle", limit=99)) == 20


async def test_attention_rises_with_use_decays_with_time_and_survives_reopening(open_memory, clock):
    async with open_memory() as memory:
        id = (await memory.remember("kettle", importance=0.4)).id
        assert await memory.attention(id) == pytest.approx(0.4)
        await memory.search("kettle")
        await memory.recall("kettle")
        assert await memory.attention(id) == pytest.approx(2.4)
    clock.advance(Settings().attention_half_life)
    assert await open_memory().attention(id) == pytest.approx(1.2)


async def test_unused_since_selects_by_last_use(memory, clock):
    await memory.remember_many(["kettle", "oven"])
    cutoff = clock.advance(days=1)
    await memory.search("kettle")
    assert await texts(memory, unused_since=cutoff) == ["oven"]


async def test_candidates_are_bounded_and_the_least_attended_leave_first(open_memory, clock):
    memory = open_memory(settings=Settings(max_candidates=3))
    await memory.remember("used", persist=False)
    await memory.remember("important", persist=False, importance=1.0)
    await memory.search("used")
    for n in range(10):
        clock.advance(seconds=1)
        await memory.remember(f"filler {n}", persist=False)
    assert await texts(memory) == ["used", "important", "filler 9"]
    assert (await found(memory, "filler"), (await memory.status()).candidates) == (["filler 9"], 3)


async def test_candidates_pass_the_same_filters_and_steps(memory):
    held = await memory.remember("kettle held", persist=False, tags=["t"])
    await memory.remember("kettle stored")
    assert (held.moments[0].state, await found(memory, "kettle", tags=["t"])) == ("candidate", ["kettle held"])
    assert await texts(memory, state="candidate") == await texts(memory, persist=False) == ["kettle held"]
    await memory.forget(held.id)
    assert await found(memory, "kettle") == ["kettle stored"]
    await memory.restore(held.id)
    assert (await memory.erase(tags=["t"]), await found(memory, "kettle")) == (1, ["kettle stored"])


@pytest.mark.parametrize("way", ["pin", "promote", "remember"])
async def test_a_candidate_can_be_made_durable_under_its_id(open_memory, way):
    async with open_memory() as memory:
        kept, lost = await memory.remember_many({"content": text, "persist": False} for text in ("kept", "lost"))
        await memory.search("kept")
        await getattr(memory, way)("kept" if way == "remember" else kept.id)
        assert (await found(memory, "kept"), await memory.count()) == (["kept"], 2)
    assert (await open_memory().get(kept.id)).persist
    with pytest.raises(NotFound):
        await open_memory().get(lost.id)


async def packed(open_memory, path):
    async with open_memory(path, pipeline=[]) as memory:
        receipts = await memory.remember_many(f"kettle number{n}" for n in range(2200))
        await until(lambda: run_sql(path, "SELECT count(*) FROM segments") == [(2,)])
    return receipts


async def test_closing_after_a_bulk_load_leaves_the_index_stored(open_memory, path):
    async with open_memory(path, pipeline=[]) as memory:
        await memory.remember_many(f"kettle number{n}" for n in range(3100))
    assert run_sql(path, "SELECT count(*) FROM segments") == [(3,)]


async def test_stored_segments_give_way_to_what_changed_after_they_were_packed(open_memory, path):
    receipts = await packed(open_memory, path)
    async with open_memory(path) as memory:
        await memory.update(receipts[1].id, text="oven")
        await memory.forget(receipts[2].id)
        await memory.erase(receipts[1500].id)
    memory = open_memory(path)
    assert [await found(memory, f"number{n}") for n in (1, 2, 1500)] == [[], [], []]
    assert (await found(memory, "oven"), len(await memory.search("kettle", limit=9999))) == (["oven"], 2197)
    await until(lambda: run_sql(path, "SELECT count(*) FROM segments") == [(2,)])


async def test_a_damaged_segment_is_rebuilt_from_the_records_and_logged(open_memory, path, caplog):
    await packed(open_memory, path)
    run_sql(path, "UPDATE segments SET data = zeroblob(9000) WHERE first = 1")
    assert await found(open_memory(path), "number7") == ["kettle number7"]
    assert "index_damaged" in caplog.text
    await until(lambda: run_sql(path, "SELECT count(*) FROM segments WHERE length(data) > 9000") == [(2,)])
