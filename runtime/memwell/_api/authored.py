"""What the families that callers write in their own words have in common."""

from collections.abc import Callable
from typing import Any, TypeVar

from memwell._api.collection import Collection
from memwell._ledger.ledger import Ledger
from memwell._models import checks
from memwell._models.records import Record

V = TypeVar("V")

_LONGEST_TEXT = 1 << 16


class Authored(Collection[V]):
    async def _text(self, text: object) -> str:
        return await self._view.core.gate.text(checks.text("The text", text, _LONGEST_TEXT))

    def _name(self, what: str, name: object) -> str:
        return self._view.core.gate.name(checks.name(what, name))

    def _optional_name(self, what: str, name: object) -> str | None:
        return None if name is None else self._name(what, name)

    async def _change(self, work: Callable[[Ledger], Record[Any]], reason: str | None, *, audited: bool = False) -> V:
        """The record that `work` gives, as its consequences leave it."""

        def change(ledger: Ledger) -> V:
            record = work(ledger)
            ledger.settle()
            return self._present(ledger.latest(record), ledger)

        return await self._view.write(change, reason, audited=audited)
