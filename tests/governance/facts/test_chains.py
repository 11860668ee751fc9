"""However a history came about, the facts are those of its surviving moments told once, in order."""

import random
from datetime import UTC, datetime, timedelta

import pytest

START = datetime(2020, 1, 1, tzinfo=UTC)
TOWNS = ("Porto", "Ghent", "Oslo")
WORDINGS = ("Ana lives in {}.",) * 4 + (
    "I think Ana lives in {}.",
    "Ana no longer lives in {}.",
    "Ana lives in {}. Rain!",
)


async def picture(scope):
    moments = {moment.id: moment async for moment in scope.moments()}
    facts = [
        (f.value, f.current, f.pinned, f.valid_from, f.valid_until, [moments[id].key for id in f.source_ids])
        for f in await scope.facts.history()
    ]
    assert await scope.facts.current("Ana") == [fact for fact in await scope.facts.history("Ana") if fact.current]
    conflicts = sorted([moments[side.source_ids[-1]].key for side in c.sides] for c in await scope.conflicts.list())
    return facts, conflicts, sorted(m.key for m in moments.values() if m.state == "contradicted")


async def disturb(scope, rng, step):
    shown = [moment async for moment in scope.moments()]
    forgotten = [moment async for moment in scope.moments(state="forgotten")]
    text, verb = rng.choice(WORDINGS).format(rng.choice(TOWNS)), rng.randrange(12)
    if verb < 6 or not shown:
        when = START + timedelta(days=rng.randrange(8))
        await scope.remember(text, key=str(step), occurred_at=when, tags=[f"t{step % 3}"])
    elif verb == 6:
        await scope.update(rng.choice(shown).id, text=text)
    elif verb == 7:
        moment = rng.choice(shown)
        await (scope.unpin if moment.pinned else scope.pin)(moment.id)
    elif verb == 8 and forgotten:
        await scope.restore(rng.choice(forgotten).id)
    else:
        remove = rng.choice((scope.forget, scope.forget, scope.erase))
        await (remove(tags=[f"t{step % 3}"]) if rng.random() < 0.3 else remove(rng.choice(shown).id))


@pytest.mark.parametrize("seed", [*range(7), 83])
async def test_any_order_of_writes_and_removals_gives_the_facts_of_an_orderly_telling(memory, seed):
    rng, scope = random.Random(seed), memory.scope("disturbed")
    for step in range(36):
        await disturb(scope, rng, step)
        if step % 4 == 3:
            orderly = memory.scope("orderly", str(step))
            moments = sorted([moment async for moment in scope.moments()], key=lambda moment: moment.occurred_at)
            await orderly.remember_many(
                [{"content": m.text, "key": m.key, "occurred_at": m.occurred_at, "pinned": m.pinned} for m in moments]
            )
            assert await picture(scope) == await picture(orderly)


@pytest.mark.parametrize("order", ["forward", "backward", "shuffled"])
async def test_a_write_touches_a_few_records_however_long_the_history_is(memory, order):
    days = list(range(300))
    if order != "forward":
        days.reverse() if order == "backward" else random.Random(1).shuffle(days)
    await memory.remember_many(
        [{"content": f"The limit is {day}.", "occurred_at": START + timedelta(days=day)} for day in days]
    )
    assert [fact.value for fact in await memory.facts.history()] == [str(day) for day in range(300)]
    assert [fact.value for fact in await memory.facts.current()] == ["299"]
    events = await memory._view.read(lambda reach: reach[0].head)
    assert events < 8 * len(days)
