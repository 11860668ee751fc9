"""Storing a record that a caller wrote, under its name."""

from typing import TypeVar

from memwell._governance.linking import citable
from memwell._ledger.ledger import Ledger
from memwell._models.errors import InvalidInput
from memwell._models.flags import Flag
from memwell._models.journal import Events
from memwell._models.records import AuthoredBody, Record

A = TypeVar("A", bound=AuthoredBody)


def put(ledger: Ledger, body: A) -> Record[A]:
    """Add a record, or a version of the one with its name. Putting it again is a review, and clears its flags."""
    sources, handle = {id: citable(ledger, id) for id in body.sources}, body.unique_handle()
    assert handle is not None
    flags = Flag.FLAGGED * (body.suspect or any(sources[id].flagged for id in body.rests_on()))
    if (before := ledger.first(handle, type(body), hidden=True)) is None:
        return ledger.add(body, flags)
    if _leads_to(ledger, body.sources, before.id):
        raise InvalidInput(f"{before.id} cannot cite itself, or a record that rests on it.", "Cite its sources.")
    return ledger.amend(before, Events.UPDATED, body=body, flags=flags)


def _leads_to(ledger: Ledger, sources: tuple[str, ...], id: str) -> bool:
    """Records in a circle would keep each other hidden or flagged for good."""
    seen, ring = set[str](), set(sources)
    while ring and id not in ring:
        seen |= ring
        ring = {source for record in ledger.many(ring).values() for source in record.body.sources} - seen
    return id in ring
