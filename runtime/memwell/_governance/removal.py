"""Forgetting and erasing, by id or by selection."""

from dataclasses import replace
from typing import Any

from memwell._governance.lifecycle import take
from memwell._ledger.ledger import Ledger
from memwell._ledger.records import Records, not_found
from memwell._ledger.selection import Selection
from memwell._models.moment import MomentBody
from memwell._models.records import Body, Labels, Record

_EVERY_STATE = Selection(forgotten=True)


def _selected(records: Records, id: str | None, selection: Selection) -> dict[Labels, list[Record[Any]]]:
    snapshot = records.snapshot
    scopes = [records.labels, *(snapshot.below(records.labels) if selection.descendants else ())]
    if id is None:
        return {scope: list(selection.select(snapshot.records(scope))) for scope in scopes}
    for holder in map(snapshot.records, scopes):
        if (record := holder.get(id, Body)) is not None:
            moment = holder.get(id, MomentBody)
            return {holder.labels: [record] if moment is None or selection.matches(moment, holder) else []}
    raise not_found(id)


def to_forget(records: Records, id: str | None, selection: Selection) -> dict[Labels, list[Record[Any]]]:
    found = _selected(records, id, selection)
    return {scope: [record for record in chosen if not record.hidden] for scope, chosen in found.items()}


def to_erase(records: Records, id: str | None, selection: Selection) -> dict[Labels, list[Record[Any]]]:
    """An id that has already been erased selects nothing, so that a retry can finish the job."""
    if id is not None and records.get(id, Body) is None:
        if retired := records.versions(id):
            return {records.labels: retired[-1:]}
        if records.birth_of_erased(id) is not None:
            return {}
    return _selected(records, id, replace(selection, forgotten=True))


def forget(ledger: Ledger, id: str | None, selection: Selection) -> int:
    chosen = to_forget(ledger, id, selection)
    for scope, records in chosen.items():
        for record in records:
            take(ledger.snapshot.records(scope), record, "forget")
    return sum(map(len, chosen.values()))


def erase(ledger: Ledger, id: str | None, selection: Selection) -> int:
    chosen = to_erase(ledger, id, selection)
    for scope, records in chosen.items():
        ledger.snapshot.records(scope).erase({record.id for record in records})
    return sum(map(len, chosen.values()))


def count_tree(records: Records) -> int:
    """The moments, in any state, of a scope and those below it."""
    scopes = (records.labels, *records.snapshot.below(records.labels))
    return sum(_EVERY_STATE.count(records.snapshot.records(scope)) for scope in scopes)


def erase_scope(ledger: Ledger) -> int:
    count = count_tree(ledger)
    ledger.snapshot.erase_scope(ledger.labels)
    return count
