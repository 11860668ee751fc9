"""The records that are extracted from a durable moment, and replaced with its text."""

from typing import Any

from memwell._governance.facts.stating import state
from memwell._governance.linking import edge
from memwell._ledger.ledger import Ledger
from memwell._ledger.records import Records
from memwell._models.moment import MomentBody
from memwell._models.prepared import Proposals
from memwell._models.records import Body, Record, cites
from memwell._models.summaries import SummaryBody


def derive(ledger: Ledger, moment: Record[MomentBody], proposals: Proposals) -> list[Record[Any]]:
    sources = (moment.id,)
    bodies: list[Body] = [
        edge(relation.source, relation.relation, relation.target, relation.weight, sources, extracted=True)
        for relation in dict.fromkeys(proposals.relations)
    ]
    if proposals.summary:
        bodies.append(SummaryBody(text=proposals.summary, sources=sources, extracted=True))
    return [*map(ledger.add, bodies), *state(ledger, moment, proposals.facts)]


def extracted_from(records: Records, moment: Record[MomentBody]) -> list[Record[Body]]:
    return [record for record in records.find(cites(moment.id), Body, hidden=True) if record.body.extracted]


def withdraw_extracted(ledger: Ledger, moment: Record[MomentBody]) -> None:
    for record in extracted_from(ledger, moment):
        ledger.retire(record)
    ledger.settle()
