from datetime import timedelta

import pytest

from memwell import InvalidInput
from memwell.testing import Clock
from tests.probes import found, texts

NOW, DAY = Clock()(), timedelta(days=1)
A, B, C = "report alpha for Žofie", "report beta", "report gamma"


@pytest.fixture
async def filled(memory):
    await memory.remember(A, speaker="Ana", tags=["x", "y"], metadata={"n": 1, "src": "crm", "o": {"k": True}}, key="a")
    await memory.remember(B, role="tool", tags=["x"], metadata={"n": 20}, stream="s", task="t", importance=0.1)
    await memory.remember(C, occurred_at=NOW - 9 * DAY, kind="note", origin="mail", frame="f", title="G", pinned=True)
    return memory


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"speaker": "Ana"}, [A]),
        ({"speaker": None}, [A, B, C]),
        ({"role": "tool"}, [B]),
        ({"tags": ["x"]}, [A, B]),
        ({"tags": ["x", "y"]}, [A]),
        ({"stream": "s", "task": "t"}, [B]),
        ({"stream": "s", "role": "user"}, []),
        ({"key": "a"}, [A]),
        ({"kind": "note", "origin": "mail", "frame": "f", "title": "G"}, [C]),
        ({"metadata": {"src": "crm"}}, [A]),
        ({"metadata": {"n": {"$gt": 10}}}, [B]),
        ({"metadata": {"n": {"$gte": 1, "$lt": 20}}}, [A]),
        ({"metadata": {"n": {"$in": [1, 20]}}}, [A, B]),
        ({"metadata": {"n": {"$ne": 1}}}, [B, C]),
        ({"metadata": {"n": {"$exists": False}}}, [C]),
        ({"metadata": {"n": {"$gt": "a"}}}, []),
        ({"metadata": {"n": True}}, []),
        ({"metadata": {"o": {"k": True}}}, [A]),
        ({"since": NOW}, [A, B]),
        ({"until": NOW}, [C]),
        ({"state": "pinned"}, [C]),
        ({"pinned": False}, [A, B]),
        ({"about": "zofie"}, [A]),
        ({"about": "Ana"}, [A]),
        ({"about": "An"}, []),
        ({"max_importance": 0.1}, [B]),
    ],
)
async def test_a_filter_selects_the_same_in_every_read(filled, filters, expected):
    assert await texts(filled, **filters) == expected
    assert await filled.count(**filters) == len(expected)
    assert sorted(await found(filled, "report", **filters)) == expected


async def test_a_filter_finds_its_match_however_many_better_hits_fail_it(memory):
    await memory.remember_many({"content": f"report report {n}", "metadata": {"n": n}} for n in range(300))
    await memory.remember("a long and wordy note which mentions a report just once", metadata={"n": -1})
    assert len(await memory.search("report", limit=1, metadata={"n": {"$lt": 0}})) == 1


async def test_what_has_expired_leaves_recall_but_not_the_record(memory, clock):
    await memory.remember("the offer stands", valid_until=NOW + DAY)
    assert await found(memory, "offer")
    clock.advance(days=2)
    assert (await found(memory, "offer"), await memory.count(), await memory.count(expired=True)) == ([], 1, 1)
    assert (
        await found(memory, "offer", valid_at=NOW) == await found(memory, "offer", expired=True) == ["the offer stands"]
    )


@pytest.mark.parametrize(
    "filters", [{"speakr": "a"}, {"state": "gone"}, {"metadata": {"n": {"$near": 1}}}, {"since": "monday"}, {"role": 1}]
)
async def test_a_bad_filter_is_refused(memory, filters):
    with pytest.raises(InvalidInput):
        await memory.count(**filters)


@pytest.mark.parametrize(
    "query", ["", " ", "Ana's \"C++ (v2-beta", "*", "a OR b NOT", "\0", "\ud800", "%_", "𓀀" * 99, "x " * 100_000]
)
async def test_any_string_is_a_query(filled, query):
    assert len(await filled.search(query)) <= 3
    assert (await filled.recall(query)).moments[0].text == C


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("我下周去成都出差", "成都"),
        ("Žofie lives in Brno", "zofie"),
        ("Встреча в МОСКВЕ", "москве"),
        ("Straße 5", "STRASSE"),
    ],
)
async def test_words_are_found_in_any_script_without_case_or_accents(memory, text, query):
    await memory.remember_many([text, "something else"])
    assert await found(memory, query) == [text]
