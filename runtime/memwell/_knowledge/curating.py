"""Storing an artifact with its links, and a summary in place of earlier ones."""

from collections.abc import Sequence
from typing import Any

from memwell._governance import authoring, linking
from memwell._knowledge.soundness import OUTDATED
from memwell._ledger.ledger import Ledger
from memwell._models.artifacts import ArtifactBody
from memwell._models.flags import Flag
from memwell._models.knowledge import KnowledgeBody, condenses
from memwell._models.links import LinkBody
from memwell._models.records import Record

_ATTACHED, _ABOUT = "attached_to", "about"


def put_artifact(ledger: Ledger, body: ArtifactBody, about: Sequence[str]) -> Record[ArtifactBody]:
    record = authoring.put(ledger, body)
    wanted = [*((_ATTACHED, source) for source in body.sources), *((_ABOUT, name) for name in about)]
    for link in list(ledger.find(f"edge:{record.id}", LinkBody, hidden=True)):
        edge = (link.body.relation, link.body.target)
        if link.body.source == record.id and edge[0] in (_ATTACHED, _ABOUT) and edge not in wanted:
            ledger.retire(link, "unlinked")
    for relation, target in wanted:
        linking.link(ledger, record.id, relation, target, 1.0)
    return record


def put_summary(ledger: Ledger, body: KnowledgeBody, read: Sequence[Record[Any]]) -> Record[KnowledgeBody] | None:
    """`None` if a source has changed, or has been condensed by another caller, since it was `read`."""
    now = ledger.many(body.sources)
    for record in read:
        latest = now.get(record.id)
        if latest is None or latest.hidden or latest.flags & ~record.flags & (OUTDATED | Flag.FLAGGED):
            return None
        if latest.body.text != record.body.text:
            return None
    handles = ledger.handled([condenses(id) for id in body.sources])
    earlier = {r.id: r for handle in handles for r in ledger.find(handle, KnowledgeBody, hidden=True)}
    if any(not record.hidden for record in earlier.values()):
        return None
    for record in earlier.values():  # or restoring a source would bring back a second summary of it
        ledger.retire(record)
    return ledger.add(body, Flag.FLAGGED * body.suspect)
