"""The verbs that change a moment's standing. Each commits with its audit entry."""

from functools import partial

from msgspec.structs import replace

from memwell._api.view import Verbs
from memwell._governance import lifecycle
from memwell._ledger.ledger import Ledger
from memwell._models import checks
from memwell._models.moment import Moment, MomentBody


class Governing(Verbs):
    async def pin(self, id: str, *, reason: str | None = None) -> Moment:
        """Keep a moment in every packet. It becomes durable if it was not."""
        return await self._step("pin", id, reason)

    async def unpin(self, id: str, *, reason: str | None = None) -> Moment:
        """Undo `pin`."""
        return await self._step("unpin", id, reason)

    async def promote(self, id: str, *, reason: str | None = None) -> Moment:
        """Move a moment to long-term memory, where it ranks higher. It becomes durable if it was not."""
        return await self._step("promote", id, reason)

    async def restore(self, id: str, *, reason: str | None = None) -> Moment:
        """Undo `forget`. The moment returns as it was, with all that was derived from it."""
        return await self._step("restore", id, reason)

    async def feedback(self, id: str, *, useful: bool) -> Moment:
        """Say how a recalled moment worked out. It moves the moment's rank among the relevant ones."""
        vote = 1 if checks.switch("useful", useful) else -1
        return await self._view.write(partial(_vote, checks.string("id", id), vote))

    async def _step(self, verb: str, id: str, reason: str | None) -> Moment:
        return await self._view.write(partial(_take, verb, checks.string("id", id)), reason, audited=True)


def _take(verb: str, id: str, ledger: Ledger) -> Moment:
    record = lifecycle.take(ledger, ledger.require(id, MomentBody), verb)
    ledger.settle()
    record = ledger.latest(record)
    return record.body.view(record, ledger.labels)


def _vote(id: str, vote: int, ledger: Ledger) -> Moment:
    record = ledger.require(id, MomentBody)
    body = replace(record.body, feedback=record.body.feedback + vote)
    return body.view(ledger.amend(record, "found_useful" if vote > 0 else "found_useless", body=body), ledger.labels)
