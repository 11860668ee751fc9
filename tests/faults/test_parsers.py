from contextlib import suppress

from memwell import InvalidInput
from tests.faults.parsers import motifs, text_of


async def test_no_odd_text_crashes_a_parser_or_is_changed_but_for_secrets_and_echoes(open_memory, path, request):
    memory = open_memory(path)
    for n, motif in enumerate(motifs(5000 if request.config.getoption("--long") else 120, seed=1)):
        text, scope = text_of(motif, 7 * (n % 200)), memory.scope(str(n // 50))
        (moment,) = (await scope.signal(text)).moments
        assert moment.text == text or moment.secrets
        await scope.remember(text, mission="assistant", speaker="Ana", task="t")
        await scope.recall(text)
        file = path.with_name(f"input{n}" + (".md", ".csv", ".json", ".jsonl")[n % 4])
        file.write_text(text, encoding="utf-8")
        with suppress(InvalidInput):
            await scope.import_file(file)
    assert not any(actor.restarts for actor in (await memory.status()).actors.values())
    assert (await memory.check()).ok
