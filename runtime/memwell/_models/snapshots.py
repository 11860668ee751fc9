"""A named point in a scope's history."""

from collections.abc import Iterator
from typing import ClassVar

from memwell._models.records import Body


class SnapshotBody(Body, frozen=True, kw_only=True):
    """`text` is the name. The point is the record's own journal position."""

    family: ClassVar[str] = "snapshot"
    prefix: ClassVar[str] = "sn"

    def handles(self) -> Iterator[str]:
        yield f"snapshot:{self.text}"
