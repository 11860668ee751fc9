"""Storing what a caller has written: models, knowledge and artifacts."""

from collections.abc import Sequence
from typing import Any, TypeVar

from memwell._governance import linking
from memwell._knowledge.soundness import OUTDATED
from memwell._ledger.ledger import Ledger
from memwell._models.artifacts import ArtifactBody
from memwell._models.flags import Flag
from memwell._models.journal import Events
from memwell._models.links import LinkBody
from memwell._models.records import AuthoredBody, Record

B = TypeVar("B", bound=AuthoredBody)

_ATTACHED, _ABOUT = "attached_to", "about"


def put(ledger: Ledger, body: B, handle: str) -> Record[B]:
    """Add a record, or a version of the one under `handle`. Putting it again is a review, and clears its flags."""
    flags = Flag.FLAGGED * body.suspect
    for source in body.sources:
        flags |= linking.citable(ledger, source).flags & Flag.FLAGGED
    before = ledger.first(handle, type(body), hidden=True)
    return ledger.add(body, flags) if before is None else ledger.amend(before, Events.UPDATED, body=body, flags=flags)


def put_artifact(ledger: Ledger, body: ArtifactBody, about: Sequence[str]) -> Record[ArtifactBody]:
    record = put(ledger, body, f"artifact:{body.uri}")
    wanted = [*((_ATTACHED, source) for source in body.sources), *((_ABOUT, name) for name in about)]
    for link in list(ledger.find(f"edge:{record.id}", LinkBody, hidden=True)):
        edge = (link.body.relation, link.body.target)
        if link.body.source == record.id and edge[0] in (_ATTACHED, _ABOUT) and edge not in wanted:
            ledger.retire(link, "unlinked")
    for relation, target in wanted:
        linking.link(ledger, record.id, relation, target, 1.0)
    return record


def put_summary(ledger: Ledger, body: B, read: Sequence[Record[Any]]) -> Record[B] | None:
    """`None` if a source has changed, or has been condensed by another caller, since it was `read`."""
    now = ledger.many(body.sources)
    for record in read:
        latest = now.get(record.id)
        if latest is None or latest.hidden or latest.flags & ~record.flags & (OUTDATED | Flag.FLAGGED):
            return None
        if latest.body.text != record.body.text:
            return None
    handles = ledger.handled([f"condenses:{id}" for id in body.sources])
    earlier = {r.id: r for handle in handles for r in ledger.find(handle, type(body), hidden=True)}
    if any(not record.hidden for record in earlier.values()):
        return None
    for record in earlier.values():  # or restoring a source would bring back a second summary of it
        ledger.retire(record)
    return ledger.add(body, Flag.FLAGGED * body.suspect)
