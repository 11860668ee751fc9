from datetime import timedelta, tzinfo

import pytest

from memwell import InvalidInput, NotFound
from tests.probes import found, texts


@pytest.mark.parametrize("other", [("ana-b",), ("ana_bc",), ("ANA_B",), ("ana", "b"), ("ana_b", ""), ("ana%",), ()])
async def test_labels_are_compared_exactly(memory, other):
    id = (await memory.scope(*other).remember("the kettle is broken")).id
    ana = memory.scope("ana_b")
    assert (await ana.search("kettle"), await ana.count(), (await ana.recall("kettle")).render()) == ([], 0, "")
    for verb in (ana.get, ana.pin, ana.forget, ana.erase):
        with pytest.raises(NotFound):
            await verb(id)


async def test_a_nested_scope_is_found_there_and_from_above_on_request(memory):
    ana = memory.scope("ana")
    await ana.scope("chef").remember("risotto needs patience")
    assert await found(memory.scope("ana", "chef"), "risotto") == ["risotto needs patience"]
    assert (
        await found(ana, "risotto", descendants=True)
        == await texts(ana, descendants=True)
        == ["risotto needs patience"]
    )
    assert (await ana.search("risotto"), await ana.count(), await ana.count(descendants=True)) == ([], 0, 1)


async def test_another_scopes_words_do_not_move_scores(memory):
    for name in ("ana", "twin"):
        await memory.scope(name).remember_many(["the kettle is broken", "the oven is fine"])
    before = [hit.score for hit in await memory.scope("twin").search("kettle")]
    await memory.scope("ben").remember_many([f"kettle {n}" for n in range(50)])
    assert [hit.score for hit in await memory.scope("ana").search("kettle")] == before


async def test_including_reads_both_and_writes_only_its_own(memory):
    handbook, ana = memory.scope("handbook"), memory.scope("ana")
    rule = await handbook.remember("Refunds take ten days.")
    await handbook.remember("Be polite.", kind="instruction")
    both = ana.including(handbook)
    await both.remember("My refund is late.")
    assert {hit.moment.scope for hit in await both.search("refund")} == {("ana",), ("handbook",)}
    assert [moment.text for moment in (await both.recall("refund")).instructions] == ["Be polite."]
    assert ((await both.get(rule.id)).scope, await both.count(), await ana.count()) == (("handbook",), 3, 1)
    with pytest.raises(NotFound):
        await both.forget(rule.id)
    assert (await both.erase(everything=True), await handbook.count()) == (1, 2)


async def test_instructions_from_below_are_not_the_parents(memory):
    await memory.scope("ana").remember("Answer in French.", kind="instruction")
    assert (await memory.recall("French", descendants=True)).instructions == ()


async def test_scopes_lists_those_below_that_hold_something(memory):
    for labels in (("user", "ben"), ("user", "ana", "chat"), ("team",)):
        await memory.scope(*labels).remember("hello")
    assert await memory.scope("user").scopes() == [("user", "ana", "chat"), ("user", "ben")]
    assert len(await memory.scopes()) == 3


async def test_the_time_zone_is_inherited_and_dates_the_packet(memory, clock):
    clock.advance(hours=20)
    tokyo = memory.scope("jp", timezone="Asia/Tokyo").scope("ana")
    await tokyo.remember("the kettle broke")
    assert "2026-01-02" in (await tokyo.recall("kettle")).render()


class Unhashable(tzinfo):
    """As dateutil's zones are."""

    __hash__ = None

    def __init__(self, hours):
        self.offset = timedelta(hours=hours)

    def utcoffset(self, at):
        return self.offset

    def dst(self, at):
        return timedelta(0)


async def test_a_query_is_read_in_any_time_zone(memory, clock):
    clock.advance(hours=10)
    await memory.scope("ana").remember("the kettle broke")
    clock.advance(hours=10)
    east, west = (memory.scope("ana", timezone=Unhashable(hours)) for hours in (9, -3))
    assert [len(await ana.search("What happened yesterday?")) for ana in (east, west)] == [1, 0]


async def test_bad_scopes_are_refused(memory, open_memory):
    for make in (
        lambda: memory.scope(7),
        lambda: memory.scope("\ud800"),
        lambda: memory.scope("a", timezone="Mars/Olympus"),
        lambda: memory.including(open_memory(":memory:")),
    ):
        with pytest.raises(InvalidInput):
            make()
    assert not hasattr(memory.scope("a"), "aclose")
