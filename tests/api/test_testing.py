import pytest

from memwell import InvalidInput
from memwell.testing import Question, assert_not_recalls, assert_recalls, assert_recalls_first, evaluate


@pytest.fixture
async def notes(memory):
    await memory.remember("The kettle is broken; the kettle leaks.", key="kettle")
    await memory.remember("The oven beside the kettle was serviced by Hugh in spring.", key="oven")
    return memory


async def test_the_assertions_pass_on_texts_and_keys(notes):
    assert (await assert_recalls(notes, "kettle", "SERVICED")).moment.key == "oven"
    await assert_recalls_first(notes, "kettle leaks", "kettle")
    await assert_not_recalls(notes, "oven", "leaks")
    await assert_not_recalls(notes, "zebra")


@pytest.mark.parametrize(
    "failing",
    [
        lambda notes: assert_recalls(notes, "oven", "leaks"),
        lambda notes: assert_recalls_first(notes, "kettle leaks", "oven"),
        lambda notes: assert_not_recalls(notes, "oven", "Hugh"),
        lambda notes: assert_not_recalls(notes, "oven"),
    ],
)
async def test_a_failed_assertion_shows_what_was_found(notes, failing):
    with pytest.raises(AssertionError, match="serviced by Hugh"):
        await failing(notes)


async def test_evaluate_measures_evidence_answers_and_latency(notes):
    half, absent = Question("oven", evidence=["oven", "kettle"]), Question("oven", answer="2026")
    result = await evaluate(notes, [Question("Who serviced the oven?", ["oven"], "hugh"), half, absent])
    assert (result.questions, result.evidence_recall, result.fact_recall) == (3, 0.75, 0.5)
    assert (result.missed, 0 < result.median_ms <= result.p95_ms) == ((half, absent), True)


@pytest.mark.parametrize("wrong", ["", 5])
async def test_an_expectation_that_any_text_or_no_text_would_meet_is_refused(notes, wrong):
    with pytest.raises(InvalidInput, match="answer"):
        await evaluate(notes, [Question("oven", answer=wrong)])
    with pytest.raises(InvalidInput, match="unwanted"):
        await assert_not_recalls(notes, "oven", wrong)


async def test_a_blocking_twin_is_refused_with_the_way_to_go(memory):
    with pytest.raises(InvalidInput, match="run_sync"):
        await assert_recalls(memory.sync, "kettle", "kettle")
