"""The `conflicts` namespace."""

import builtins
from datetime import datetime
from functools import partial
from typing import Any

from memwell._api.blocking import Twin, blocking
from memwell._api.collection import Collection
from memwell._governance.facts import disputes
from memwell._language.words import terms
from memwell._ledger.records import Records
from memwell._models import checks
from memwell._models.conflicts import Conflict, ConflictBody
from memwell._models.errors import InvalidInput
from memwell._models.facts import Fact, asked_as
from memwell._models.moment import Moment
from memwell._models.records import Record


def _words(side: Fact | Moment) -> str:
    if isinstance(side, Moment):
        return side.text
    return f"{side.subject} {side.attribute} {side.value} {asked_as([side.attribute])}"


class Conflicts(Collection[Conflict]):
    """Disagreements that were too doubtful to settle by supersession, and those that a caller has declared."""

    _kind = ConflictBody

    async def list(
        self, *, resolved: bool | None = False, limit: int | None = None, as_of: datetime | str | None = None
    ) -> builtins.list[Conflict]:
        """The open conflicts, oldest first. `resolved=True` gives the settled ones instead, and `None` both."""
        wanted = None if resolved is None else checks.switch("resolved", resolved)
        return await self._list(lambda record: wanted in (None, record.body.resolved), limit, as_of)

    async def search(
        self, query: str, *, limit: int = 10, as_of: datetime | str | None = None
    ) -> builtins.list[Conflict]:
        """The open conflicts whose sides share the most words with `query`."""
        wanted, limit = set(terms(checks.string("query", query))), checks.whole("limit", limit)

        def shared(conflict: Conflict) -> int:
            return len(wanted.intersection(terms(" ".join(map(_words, conflict.sides)))))

        return sorted(filter(shared, await self.list(as_of=as_of)), key=shared, reverse=True)[:limit]

    async def declare(self, first_id: str, second_id: str, *, reason: str | None = None) -> Conflict:
        """Record that two moments or facts disagree. Both stay, and `recall` shows the conflict beside either."""
        first, second = checks.string("first_id", first_id), checks.string("second_id", second_id)
        if first == second:
            raise InvalidInput("A conflict needs two different records.")
        return await self._change(partial(disputes.declare, first=first, second=second), reason, audited=True)

    async def resolve(self, id: str, *, keep: str | None, reason: str | None = None) -> Conflict:
        """Settle a conflict. The side that is not kept stops being current, but is not deleted.

        `keep` is a side's id, or its moment's; `None` lets both stand. Resolving again changes the ruling.
        """
        id, kept = checks.string("id", id), None if keep is None else checks.string("keep", keep)
        return await self._change(partial(disputes.resolve, id=id, keep=kept), reason, audited=True)

    def _present(self, record: Record[Any], records: Records) -> Conflict:
        shown = disputes.with_sides(records, record)
        return shown.body.view(shown, records.labels)


class SyncConflicts(Twin[Conflicts]):
    """The blocking twin of `Conflicts`."""

    list = blocking(Conflicts.list)
    get = blocking(Conflicts.get)
    search = blocking(Conflicts.search)
    history = blocking(Conflicts.history)
    declare = blocking(Conflicts.declare)
    resolve = blocking(Conflicts.resolve)
