from datetime import UTC, datetime

import pytest

from memwell import InvalidInput, NotAllowed, NotFound
from tests.probes import found, texts


async def test_the_log_says_who_did_what_when_and_why(memory, clock):
    id = (await memory.remember("The kettle is descaled.")).id
    later = clock.advance(hours=1)
    await memory.acting_as("ops").pin(id, reason="asked often")
    await memory.pin(id, reason="again")
    log = await memory.history.log(id)
    assert [(entry.event, entry.by, entry.reason) for entry in log] == [
        ("created", None, None),
        ("pinned", "ops", "asked often"),
    ]
    assert (log[1].at, log[1].id, log[1].family) == (later, id, "moment")
    assert await memory.history.log(id, since=later) == await memory.history.log(event="pinned") == log[1:]
    assert await memory.history.log(id, until=later) == log[:1]


async def test_a_long_log_reads_the_same_in_both_directions(memory):
    await memory.remember_many(f"note {n}" for n in range(600))
    log = await memory.history.log()
    assert len(log) >= 600
    assert await memory.history.log(newest=True) == log[::-1]
    assert await memory.history.log(newest=True, limit=2) == log[:-3:-1]


async def test_another_scopes_history_is_not_found(memory):
    id = (await memory.scope("ana").remember("a private note")).id
    history = memory.scope("ben").history
    for read in (history.log, history.versions, history.provenance):
        with pytest.raises(NotFound):
            await read(id)
    assert await history.log() == await history.timeline() == await history.links() == await history.forgotten() == []


async def test_versions_are_the_updates_and_not_the_changes_of_state(memory):
    id = (await memory.remember("first draft")).id
    await memory.pin(id)
    await memory.update(id, text="second draft")
    versions = await memory.history.versions(id)
    assert [(moment.version, moment.text) for moment in versions] == [(1, "first draft"), (2, "second draft")]


async def test_provenance_leads_from_a_derived_record_to_its_moments(memory):
    a, b = [(await memory.remember(text)).id for text in ("the pump failed", "the valve stuck")]
    first = await memory.link(a, "caused_by", b)
    second = await memory.link(first.id, "noted_in", a)
    chain = await memory.history.provenance(second.id)
    assert [(step.id, step.depth) for step in chain] == [(second.id, 0), (first.id, 1), (a, 1), (b, 2)]
    assert chain[-1].record.text == "the valve stuck"
    assert [entry.event for entry in chain[-1].events] == ["created"]


async def test_a_snapshot_reads_as_it_was_even_within_one_instant(memory):
    id = (await memory.remember("the ferry leaves at nine")).id
    snapshot = await memory.history.snapshot("monday")
    await memory.update(id, text="the ferry leaves at ten")
    await memory.remember("the ferry is full")
    assert await texts(memory, as_of="monday") == await found(memory, "ferry", as_of="monday")
    assert await texts(memory, as_of="monday") == ["the ferry leaves at nine"]
    assert await memory.history.snapshots() == [snapshot]
    with pytest.raises(NotAllowed, match="Choose another"):
        await memory.history.snapshot("monday")
    await memory.erase(snapshot.id)
    with pytest.raises(NotFound):
        await memory.count(as_of="monday")


async def test_as_of_is_what_was_known_and_valid_at_what_was_true(memory, clock):
    tuesday = clock.advance(days=1)
    clock.advance(days=1)
    await memory.remember("the bridge was closed", occurred_at=datetime(2025, 6, 1, tzinfo=UTC))
    assert await memory.count(as_of=tuesday) == 0
    assert await memory.count(valid_at=tuesday) == 1


async def test_diff_sorts_changes_by_kind_and_can_run_backwards(memory):
    kept, edited, hidden, erased = [(await memory.remember(f"note {word}")).id for word in "abcd"]
    await memory.history.snapshot("before")
    assert not await memory.history.diff("before")
    await memory.update(edited, text="note e")
    await memory.forget(hidden)
    await memory.erase(erased)
    await memory.pin(kept)
    await memory.unpin(kept)
    added = (await memory.remember("note f")).id
    await memory.history.snapshot("after")
    diff = await memory.history.diff("before")
    assert [one.id for one in diff.added] == [added]
    assert [(one.before.text, one.after.text) for one in diff.changed] == [("note b", "note e")]
    assert ([one.id for one in diff.removed], diff.erased) == ([hidden], (erased,))
    assert [one.id for one in (await memory.history.diff("after", "before")).added] == [hidden]
    with pytest.raises(InvalidInput, match="start"):
        await memory.history.diff(3)


async def test_the_timeline_is_in_event_time(memory):
    for year in (2024, 2021, 2023):
        await memory.remember(f"trip of {year}", occurred_at=datetime(year, 5, 1, tzinfo=UTC), tags=["trip"])
    await memory.remember("no trip")
    assert [m.occurred_at.year for m in await memory.history.timeline(tags=["trip"])] == [2021, 2023, 2024]
    assert [m.occurred_at.year for m in await memory.history.timeline(newest=True, limit=2)] == [2026, 2024]


async def test_a_retracted_link_keeps_its_history(memory, clock):
    await memory.link("Ana", "mentors", "Ben")
    await memory.link("Cy", "mentors", "Di")
    ended = clock.advance(days=2)
    await memory.unlink("Ana", "mentors", "Ben", reason="the term ended")
    await memory.link("Ana", "mentors", "Ben")
    periods = await memory.history.links("ana")
    assert [(period.retracted_at, period.reason) for period in periods] == [(ended, "the term ended"), (None, None)]
    assert len(memory.sync.history.links()) == 3
