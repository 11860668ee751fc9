"""Who spoke before and after whom. Derived from streams and times, so that no stored row knows of another."""

import numpy as np

from memwell._recall.rows import ABSENT, Rows
from memwell._recall.tables import Array, Table, column

_GAP = 3600.0
"""Seconds of silence that end a sitting."""
_STREAMS_MENDED = 8


class Sittings(Table):
    total = column("<f4")
    """Terms said in the sitting. It is 0 for one that has been replaced."""


class Timeline:
    """Keeps `before`, `after`, `sitting` and `turn`. Links stay within a sitting; entries of no stream have none."""

    __slots__ = ("_broken", "_last", "_rows", "sittings")

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._last: dict[int, int] = {}
        self._broken: set[int] | None = None
        """The streams whose links are out of date, or None for all."""
        self.sittings = Sittings()

    @property
    def nbytes(self) -> int:
        return self.sittings.nbytes + 120 * len(self._last)

    def add(self, row: int, stream: int) -> None:
        """Links a new entry at once if it is its stream's latest; otherwise leaves the stream to `mend`."""
        if self._broken is None or stream in self._broken:
            return
        rows, last = self._rows, self._last.get(stream, 0)
        gap = rows.time[row] - rows.time[last] if last else np.inf
        if gap < 0 or (gap == 0 and rows.order[row] < rows.order[last]):
            self.unsettle(stream)
            return
        if gap > _GAP:
            sitting = self.sittings.grow(1)
        else:
            sitting = rows.sitting[last]
            rows.before[row], rows.after[last], rows.turn[row] = last, row, rows.turn[last] + 1
        rows.sitting[row] = sitting
        self.sittings.total[sitting] += rows.total[row]
        self._last[stream] = row

    def unsettle(self, stream: int) -> None:
        if self._broken is not None:
            self._broken.add(stream)
            if len(self._broken) > _STREAMS_MENDED or self.sittings.size > 2 * self._rows.size:
                self._broken = None

    def mend(self) -> None:
        """Brings every link up to date."""
        if self._broken is not None and not self._broken:
            return
        rows = self._rows
        streams = rows.stream[: rows.size]
        if self._broken is None:
            self._last, self.sittings = {}, Sittings()
            members = streams.nonzero()[0]
        else:
            members = np.concatenate([(streams == np.uint64(stream)).nonzero()[0] for stream in self._broken])
            self.sittings.total[rows.sitting[members]] = 0
            for stream in self._broken:
                self._last.pop(stream, None)
        self._broken = set()
        self.sittings.grow(0 if self.sittings.capacity > 1 else 1)
        if len(members):
            rows.before[members] = rows.after[members] = rows.sitting[members] = rows.turn[members] = 0
            members = members[rows.flags[members] & ABSENT == 0]
        if len(members):
            self._link(members[np.lexsort((rows.order[members], rows.time[members], streams[members]))])

    def _link(self, line: Array) -> None:
        rows = self._rows
        streams = rows.stream[line]
        ends_stream = np.append(streams[1:] != streams[:-1], True)
        opens = np.append(True, ends_stream[:-1] | (np.diff(rows.time[line]) > _GAP))
        rows.before[line[1:]] = np.where(opens[1:], 0, line[:-1])
        rows.after[line[:-1]] = np.where(opens[1:], 0, line[1:])
        starts, number = opens.nonzero()[0], np.cumsum(opens) - 1
        first = self.sittings.grow(len(starts))
        rows.sitting[line] = first + number
        rows.turn[line] = np.arange(len(line)) - starts[number]
        self.sittings.total[first : self.sittings.size] = np.add.reduceat(rows.total[line], starts)
        self._last.update(zip(streams[ends_stream].tolist(), line[ends_stream].tolist(), strict=True))
