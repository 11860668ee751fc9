import asyncio
import random

import pytest

from memwell import InvalidInput, NotFound
from tests.probes import texts


async def test_a_stream_keeps_the_order_of_its_calls_however_long_their_plugs_take(open_memory):
    delays = random.Random(1)

    async def dawdle(draft):
        await asyncio.sleep(delays.random() / 100)
        if draft.text == "13":
            raise ValueError
        return draft

    memory = open_memory(plugs=[dawdle])
    calls = [asyncio.ensure_future(memory.remember(str(n), stream="s")) for n in range(40)]
    await asyncio.sleep(0)
    calls[7].cancel()
    await asyncio.gather(*calls, return_exceptions=True)
    assert await texts(memory) == [str(n) for n in range(40) if n not in (7, 13)]


async def test_a_subscription_gives_new_moments_in_order_from_the_call_on(memory):
    ana = memory.scope("ana")
    await ana.remember("before", stream="s")
    everything, one_stream = ana.subscribe(), ana.subscribe(stream="s")
    await ana.remember("one", stream="s")
    await memory.scope("ben").remember("not hers", stream="s")
    held = await ana.remember("two", persist=False)
    await ana.remember("three", stream="s")
    assert [(await anext(everything)).text for _ in range(3)] == ["one", "two", "three"]
    assert [(await anext(one_stream)).text for _ in range(2)] == ["one", "three"]
    await ana.promote(held.id)
    waiting = asyncio.ensure_future(anext(everything))
    await ana.remember("four")
    assert (await waiting).text == "four"


async def test_a_subscriber_that_reads_late_slows_nobody_and_misses_nothing_but_what_was_erased(memory):
    subscription = memory.subscribe()
    receipts = await memory.remember_many(str(n) for n in range(500))
    await memory.erase(receipts[0].id)
    assert [(await anext(subscription)).text for _ in range(499)] == [str(n) for n in range(1, 500)]


async def test_a_subscription_sees_another_opening_of_the_store(memory, open_memory):
    await memory.remember("before")
    subscription = memory.subscribe()
    await memory.remember("ours")
    await open_memory().remember("theirs")
    assert [(await anext(subscription)).text for _ in range(2)] == ["ours", "theirs"]


@pytest.mark.parametrize("closed", ["subscription", "memory"])
async def test_closing_ends_a_waiting_subscription(memory, closed):
    subscription = memory.subscribe()
    waiting = asyncio.ensure_future(anext(subscription, "ended"))
    await memory.count()
    await (memory if closed == "memory" else subscription).aclose()
    assert await waiting == "ended"


@pytest.mark.parametrize(
    ("text", "fields", "status"),
    [
        ("Drafting the schema", {}, "in_progress"),
        ("Blocked on the vendor's reply", {}, "blocked"),
        ("No longer blocked", {}, "in_progress"),
        ("The migration is done.", {}, "done"),
        ("The migration is not done.", {}, "in_progress"),
        ("Is the migration done?", {}, "in_progress"),
        ("TODO: write the schema", {}, "open"),
        ("anything", {"metadata": {"status": "blocked"}}, "blocked"),
        ("anything", {"kind": "done"}, "done"),
    ],
)
async def test_a_task_follows_its_latest_moment(memory, text, fields, status):
    await memory.remember("Started", task="heron")
    await memory.remember(text, task="heron", **fields)
    assert (await memory.tasks.get("heron")).status == status


async def test_a_status_set_directly_holds_until_the_next_moment(memory):
    await memory.remember("Drafting the schema", task="heron")
    await memory.tasks.set("heron", "blocked")
    await memory.tasks.set("kestrel", "open")
    assert [task.name for task in await memory.tasks.list(status="blocked")] == ["heron"]
    last = await memory.remember("All done", task="heron")
    assert (await memory.tasks.get("heron")).status == "done"
    await memory.forget(last.id)
    assert [task.status for task in await memory.tasks.history("heron")] == [
        "in_progress",
        "blocked",
        "done",
        "blocked",
    ]
    with pytest.raises(InvalidInput):
        await memory.tasks.set("heron", "sideways")


async def test_a_task_goes_with_the_last_of_its_moments(memory):
    id = (await memory.remember("Drafting", task="heron")).id
    await memory.forget(id)
    with pytest.raises(NotFound):
        await memory.tasks.get("heron")
    await memory.restore(id)
    assert len(await memory.tasks.list()) == 1
    await memory.erase(id)
    assert "task" not in (await memory.status()).store.counts


async def test_a_packet_shows_the_tasks_that_bear_on_the_query(memory):
    await memory.remember("Blocked on the schema review", task="heron")
    await memory.tasks.set("kestrel", "open")
    packet = await memory.recall("schema review")
    assert ([task.name for task in packet.tasks], "heron: blocked" in packet.render()) == (["heron"], True)
    assert {task.name for task in (await memory.recall("Which tasks are there?")).tasks} == {"heron", "kestrel"}
