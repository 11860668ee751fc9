"""Which rows hold each key: a few packed blocks, oldest first, and an append-only tail."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from memwell._recall.tables import Array, Table, column, spans

_TAIL = 8192
"""Postings in a full tail. Every lookup scans it."""
_FAN_OUT = 8
"""A block joins the one before it on reaching this fraction of its size, so there are few and merging is amortised."""
_MOST_REPEATS = 255


class Posting(NamedTuple):
    rows: Array
    """Ascending."""
    counts: Array


NOWHERE = Posting(np.zeros(0, np.int32), np.zeros(0, np.uint8))


class Block(NamedTuple):
    keys: Array
    """Ascending and distinct."""
    starts: Array
    """Where each key's rows begin, and where the last one's end."""
    rows: Array
    counts: Array


class _Tail(Table):
    keys = column("<u8")
    rows = column("<i4")
    counts = column("u1")


class Postings:
    __slots__ = ("_blocks", "_tail")

    def __init__(self, blocks: Sequence[Block] = ()) -> None:
        self._blocks = [_merged(blocks)] if blocks else []
        self._tail = _Tail()

    @property
    def nbytes(self) -> int:
        return self._tail.nbytes + sum(part.nbytes for block in self._blocks for part in block)

    def add(self, row: int, keys: Collection[int], counts: Sequence[int]) -> None:
        """Files `row`, which is above every row so far, under distinct `keys`."""
        tail = self._tail
        if tail.capacity < _TAIL // 4 < tail.size + len(keys) + _TAIL // 8:
            tail.size = tail.grow(_TAIL)
        first = tail.grow(len(keys))
        tail.keys[first : tail.size] = keys
        tail.rows[first : tail.size] = row
        small = max(counts, default=0) <= _MOST_REPEATS
        tail.counts[first : tail.size] = counts if small else np.minimum(counts, _MOST_REPEATS)
        if tail.size > _TAIL:
            self._seal()
            blocks = self._blocks
            while len(blocks) > 1 and len(blocks[-1].rows) * _FAN_OUT > len(blocks[-2].rows):
                blocks[-2:] = [_merged(blocks[-2:])]

    def find(self, key: int) -> Posting:
        wanted = np.uint64(key)
        found = []
        for keys, starts, rows, counts in self._blocks:
            at = keys.searchsorted(wanted)
            if at < len(keys) and keys[at] == wanted:
                span = slice(starts[at], starts[at + 1])
                found.append(Posting(rows[span], counts[span]))
        tail = self._tail
        if tail.size > 1 and len(places := (tail.keys[: tail.size] == wanted).nonzero()[0]):
            found.append(Posting(tail.rows[places], tail.counts[places]))
        if len(found) > 1:
            return Posting(*map(np.concatenate, zip(*found, strict=True)))
        return found[0] if found else NOWHERE

    def packed(self) -> Block:
        """Everything, as one block."""
        self._seal()
        self._blocks = [_merged(self._blocks)]
        return self._blocks[0]

    def renumber(self, new_rows: Array) -> None:
        """Moves each row to `new_rows[row]`, dropping those that move to 0."""
        keys, starts, rows, counts = self.packed()
        rows = new_rows[rows]
        kept = rows > 0
        starts = np.concatenate(([0], np.cumsum(kept)))[starts].astype(np.int32)
        used = np.diff(starts) > 0
        self._blocks = [Block(keys[used], starts[np.append(used, True)], rows[kept], counts[kept])]

    def _seal(self) -> None:
        keys, rows, counts = self._tail.dump().values()
        order = keys.argsort(kind="stable")
        self._blocks.append(_block(keys[order], np.arange(len(keys)), rows[order], counts[order]))
        self._tail.size = 1


def _merged(blocks: Sequence[Block]) -> Block:
    """Sorts runs of postings rather than postings, which are many times more."""
    if len(blocks) == 1:
        return blocks[0]
    keys = np.concatenate([block.keys for block in blocks])
    sizes = np.concatenate([block.starts[1:] - block.starts[:-1] for block in blocks])
    order = keys.argsort(kind="stable")
    starts = (np.cumsum(sizes) - sizes)[order]
    sizes = sizes[order]
    places = spans(starts, sizes)
    rows = np.concatenate([block.rows for block in blocks]).take(places)
    counts = np.concatenate([block.counts for block in blocks]).take(places)
    return _block(keys[order], np.cumsum(sizes) - sizes, rows, counts)


def _block(keys: Array, starts: Array, rows: Array, counts: Array) -> Block:
    """A block from runs that are sorted by key, where a key may have several."""
    first = np.ones(len(keys), bool)
    first[1:] = keys[1:] != keys[:-1]
    return Block(keys[first], np.append(starts[first], len(rows)).astype(np.int32), rows, counts)
