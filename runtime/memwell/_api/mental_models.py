"""The `models` namespace."""

import builtins
from collections.abc import Iterable
from datetime import datetime
from functools import partial

from memwell._api import curating
from memwell._api.blocking import Twin, blocking
from memwell._api.collection import Collection
from memwell._knowledge.curating import put
from memwell._models import checks
from memwell._models.mental_models import MentalModel, MentalModelBody


class Models(Collection[MentalModel]):
    """Curated answers to recurring questions. `reflect` gives them first."""

    _kind = MentalModelBody

    async def put(
        self, title: str, query: str, answer: str, source_ids: Iterable[str] = (), *, reason: str | None = None
    ) -> MentalModel:
        """Store a model, or a new version of the one with this title, which also counts as its review."""
        view = self._view
        title = view.core.gate.name(checks.name("title", title))
        query, answer = await curating.screened(view, "query", query), await curating.screened(view, "answer", answer)
        body = MentalModelBody(
            text=f"{query}\n{answer}", sources=curating.source_ids(source_ids), title=title, answer_at=len(query) + 1
        )
        model: MentalModel = await curating.store(view, body, partial(put, handle=f"model:{title}"), reason)
        return model

    async def list(
        self, *, needs_review: bool | None = None, limit: int | None = None, as_of: datetime | str | None = None
    ) -> builtins.list[MentalModel]:
        """The models that match, oldest first."""
        return await self._list(lambda record: True, limit, as_of, needs_review)


class SyncModels(Twin[Models]):
    """The blocking twin of `Models`."""

    put = blocking(Models.put)
    get = blocking(Models.get)
    list = blocking(Models.list)
    search = blocking(Models.search)
    history = blocking(Models.history)
