"""What the namespaces that store a caller's own words share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from memwell._api.view import View
from memwell._ledger.ledger import Ledger
from memwell._models import checks
from memwell._models.errors import AdapterError, TooLarge
from memwell._models.records import AuthoredBody, Record

A = TypeVar("A", bound=AuthoredBody)

LONGEST_TEXT = 1 << 16
_MOST_SOURCES = 1000


async def screened(view: View, name: str, value: object) -> str:
    return await view.core.gate.text(checks.text(name, value, LONGEST_TEXT))


def source_ids(value: object) -> tuple[str, ...]:
    if len(ids := checks.names("source_ids", value)) > _MOST_SOURCES:
        raise TooLarge(f"A record cites at most {_MOST_SOURCES:,} sources.", "Cite a summary of them.")
    return ids


async def store(view: View, body: A, work: Callable[[Ledger, A], Record[Any]], reason: str | None) -> Any:
    """Run `work`, which stores `body`, and give it its vectors in the same commit. Failing that, they come later."""
    body = await view.core.gate.judged(body)
    embedding, rows = view.core.embedding, []
    if embedding is not None:
        with suppress(AdapterError):
            rows = await embedding.documents([body])

    def write(ledger: Ledger) -> Record[Any]:
        record = work(ledger, body)
        if embedding is not None and rows and record.id in ledger.lacks_vectors:
            ledger.attach(record, embedding.name, rows[0])
        return record

    return (await view.write(write, reason)).view(view.labels)
