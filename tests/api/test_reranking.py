import math

import pytest

NOTES = [{"content": f"kettle {n} " + "steam " * 40, "metadata": {"third": n % 3}} for n in range(90)]


async def test_a_reranker_reorders_the_hits_and_is_part_of_the_explanation(open_memory):
    memory = open_memory(reranker=lambda query, texts: [len(text) for text in texts])
    await memory.remember_many(["The kettle.", "Somebody has at last mended the kettle."])

    best, _ = await memory.search("kettle")

    assert "mended" in best.excerpt and best.explain()["reranker"] > 0
    assert sum(best.explain().values()) == pytest.approx(best.score)
    assert (await memory.recall("kettle")).moments[0].id == best.moment.id


async def test_a_reranker_gets_twenty_hits_for_a_small_packet_under_a_filter(open_memory):
    given = []
    memory = open_memory(reranker=lambda query, texts: given.append(len(texts)) or [0] * len(texts))
    await memory.remember_many(NOTES)
    await memory.recall("kettle", max_tokens=400, metadata={"third": {"$gt": 1}})
    assert given == [20]


@pytest.mark.parametrize(
    "reranker",
    [
        lambda query, texts: 1 / 0,
        lambda query, texts: (1 / 0 for _ in texts),
        lambda query, texts: [10**400] * len(texts),
        lambda query, texts: [math.nan] * len(texts),
        lambda query, texts: [1],
        lambda query, texts: None,
    ],
)
async def test_the_order_stands_when_a_reranker_fails(open_memory, reranker):
    memory = open_memory(reranker=reranker)
    await memory.remember_many(["The kettle.", "Somebody has at last mended the kettle."])
    hits = await memory.search("kettle")
    assert [(hit.excerpt[:3], "reranker" in hit.explain()) for hit in hits] == [("The", False), ("Som", False)]
