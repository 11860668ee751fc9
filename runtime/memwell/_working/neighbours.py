"""What Graph holds for one scope: the edges and timelines of the nodes that have been asked about."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from memwell._ledger.records import Records
from memwell._models.links import LinkBody
from memwell._models.moment import MomentBody
from memwell._models.records import Record

_OVERHEAD = 512
_RECORD_BYTES = 700
_MOST_NODES = 20_000
_LONGEST_TAIL = 256


class Neighbours:
    """A node is a record's id or an entity's folded name."""

    def __init__(self) -> None:
        self._cursor: tuple[int, int] = (0, 0)
        self._edges: dict[tuple[str, int | None], list[Record[LinkBody]]] = {}
        self._timelines: dict[str, list[Record[MomentBody]]] = {}
        self._edge_bytes = self._timeline_bytes = 0

    @property
    def nbytes(self) -> int:
        return _OVERHEAD + self._edge_bytes + self._timeline_bytes

    def edges(self, nodes: Collection[str], records: Records, most: int | None = None) -> list[Record[LinkBody]]:
        """The visible edges at some nodes: for each, the newest `most`."""
        if records.position is not None:
            return [link for link in records.scan(LinkBody) if any(end in nodes for end in link.body.ends)]
        self._follow(records)
        unknown = [node for node in nodes if (node, most) not in self._edges]
        linked = records.handled([f"edge:{node}" for node in unknown])
        for node in unknown:
            found = records.find(f"edge:{node}", LinkBody, newest=True) if f"edge:{node}" in linked else ()
            self._edges[node, most] = list(islice(found, most))
            self._edge_bytes += _size(self._edges[node, most])
        return list({link.id: link for node in nodes for link in self._edges[node, most]}.values())

    def timeline(self, node: str, records: Records) -> list[Record[MomentBody]]:
        """The visible moments that name an entity, in arrival order."""
        handle = f"mentions:{node}"
        if records.position is not None:
            return list(records.find(handle, MomentBody))
        self._follow(records)
        if node not in self._timelines:
            self._timelines[node] = list(records.find(handle, MomentBody))
            self._timeline_bytes += _size(self._timelines[node])
        held = [c.record for c in records.candidates(handle).values() if not c.record.hidden]
        return sorted([*self._timelines[node], *held], key=lambda record: record.order)

    def _follow(self, records: Records) -> None:
        scope_id, position = self._cursor
        crowded = len(self._edges) + len(self._timelines) > _MOST_NODES
        if crowded or scope_id != records.scope_id or not 0 <= records.head - position <= _LONGEST_TAIL:
            changed = {LinkBody.family, MomentBody.family}
        else:
            changed = {event.family for event in records.events(position)} if position != records.head else set()
        self._cursor = (records.scope_id, records.head)  # only now, since a read that is cut short runs again
        if LinkBody.family in changed:
            self._edges, self._edge_bytes = {}, 0
        if MomentBody.family in changed:
            self._timelines, self._timeline_bytes = {}, 0


def _size(held: Collection[Record[Any]]) -> int:
    return 200 + sum(_RECORD_BYTES + len(record.body.text) for record in held)
