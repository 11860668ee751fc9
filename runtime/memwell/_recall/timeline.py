"""Who spoke before and after whom. Derived from streams and times, so that no stored row knows of another."""

import numpy as np

from memwell._recall.rows import ABSENT, Rows
from memwell._recall.tables import Array

_GAP = 3600.0
"""Seconds of silence that end a sitting."""
_STREAMS_MENDED = 8


class Timeline:
    """Keeps `before`, `after`, `sitting` and `turn`. Links stay within a sitting; entries of no stream have none."""

    __slots__ = ("_broken", "_last", "_rows")

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._last: dict[int, int] = {}
        self._broken: set[int] | None = None
        """The streams whose links are out of date, or None for all."""

    @property
    def nbytes(self) -> int:
        return 120 * len(self._last)

    def add(self, row: int, stream: int) -> None:
        """Links a new entry at once if it is its stream's latest; otherwise leaves the stream to `mend`."""
        if self._broken is None or stream in self._broken:
            return
        rows, last = self._rows, self._last.get(stream, 0)
        gap = rows.time[row] - rows.time[last] if last else np.inf
        if gap < 0 or (gap == 0 and rows.order[row] < rows.order[last]):
            self.unsettle(stream)
            return
        rows.sitting[row] = row if gap > _GAP else rows.sitting[last]
        if gap <= _GAP:
            rows.before[row], rows.after[last], rows.turn[row] = last, row, rows.turn[last] + 1
        self._last[stream] = row

    def unsettle(self, stream: int) -> None:
        if self._broken is not None:
            self._broken.add(stream)
            if len(self._broken) > _STREAMS_MENDED:
                self._broken = None

    def mend(self) -> None:
        """Brings every link up to date."""
        if self._broken is not None and not self._broken:
            return
        rows = self._rows
        streams = rows.stream[: rows.size]
        if self._broken is None:
            self._last = {}
            members = streams.nonzero()[0]
        else:
            members = np.concatenate([(streams == np.uint64(stream)).nonzero()[0] for stream in self._broken])
            for stream in self._broken:
                self._last.pop(stream, None)
        self._broken = set()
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
        rows.sitting[line] = line[starts][number]
        rows.turn[line] = np.arange(len(line)) - starts[number]
        self._last.update(zip(streams[ends_stream].tolist(), line[ends_stream].tolist(), strict=True))
