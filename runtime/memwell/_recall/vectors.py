"""Vectors as int8, scanned whole; in very large scopes, their sign bits are scanned first."""

import numkong
import numpy as np

from memwell._recall.rows import ABSENT
from memwell._recall.tables import Array

_SIGNATURES_FROM = 200_000
"""Rows from which the scan goes through sign bits."""
_SIGNATURE_SHARE = 16
"""One row in this many survives the sign bits."""
_HIGHEST_CODE, _TINY = np.float32(127), np.float32(1e-30)
_ABOVE_ZERO = 3
_SPARSE = 4
"""When a filter leaves fewer than one row in this many, picking those out is quicker than scanning all."""
_STEP = 32768
_MEAN_SAMPLE = 512
_MEAN_DOUBT = 20


def quantise(vectors: Array) -> tuple[Array, Array]:
    """Codes and scales, such that `codes * scales[:, None]` is nearly `vectors`."""
    scales = np.maximum.reduce(np.abs(vectors), axis=1, keepdims=True) / _HIGHEST_CODE
    return np.rint(vectors / (scales + _TINY)).astype(np.int8), scales[:, 0]


def _closeness(direction: Array, codes: Array, scales: Array) -> Array:
    """Dot products, shifted to be positive."""
    wanted, scale = quantise(direction[None])
    closeness = np.asarray(numkong.cdist(wanted, codes, metric="dot", out_dtype="float32"))[0]
    closeness *= scales
    closeness += np.float32(_ABOVE_ZERO / max(scale[0], 1e-6))
    return np.asarray(closeness)


def _signature(bits: Array) -> Array:
    packed = np.packbits(bits, axis=1)
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)


class VectorTable:
    """Codes by row number. Rows without a vector, which have no scale, may lie beyond its end."""

    __slots__ = ("_codes", "_mean", "_mean_of", "_pivot", "_signed", "_signs")

    def __init__(self, codes: Array | None = None) -> None:
        self._codes = _NONE if codes is None else codes
        self._signs: Array = _NONE
        """By 64-bit word and row: whether each code is above the pivot. Made when first needed."""
        self._pivot: Array = _NONE[0]
        self._signed = 0
        self._mean: Array = _NONE[0]
        self._mean_of = 0, 0

    @property
    def width(self) -> int:
        return int(self._codes.shape[1])

    @property
    def nbytes(self) -> int:
        return self._codes.nbytes + self._signs.nbytes

    def add(self, rows: list[int], vectors: Array) -> Array:
        """Stores `vectors` in `rows`, which ascend, and returns their scales."""
        if not self.width:
            self._codes = np.zeros((1, vectors.shape[1]), np.int8)
        self._reach(rows[-1] + 1)
        self._codes[rows], scales = quantise(vectors)
        return scales

    def codes(self, size: int) -> Array:
        self._reach(size)
        return self._codes[:size]

    def floats(self, rows: Array, scales: Array) -> Array:
        floats: Array = self.codes(len(scales)).take(rows, axis=0).astype(np.float32)
        floats *= scales[rows, None]
        return floats

    def mean(self, scales: Array, flags: Array, present: int) -> Array:
        """The mean of a sample of the present rows, drawn towards zero when they are too few to trust."""
        size, was_present = self._mean_of
        if abs(len(scales) - size) + abs(present - was_present) > (size // 50 if size > _MEAN_SAMPLE else 0):
            rows = ((scales > 0) & (flags[: len(scales)] & ABSENT == 0)).nonzero()[0]
            rows = rows[:: len(rows) // _MEAN_SAMPLE | 1]
            self._mean = self.floats(rows, scales).sum(axis=0) / np.float32(len(rows) + _MEAN_DOUBT)
            self._mean_of = len(scales), present
        return self._mean

    def scan(self, direction: Array, scales: Array, allowed: Array) -> Array:
        """A positive closeness to `direction` for each allowed row with a vector, unless its sign bits rule it out."""
        codes, allowed = self.codes(len(scales)), allowed & (scales > 0)
        if np.count_nonzero(allowed) >= _SIGNATURES_FROM:
            rows = self._close_in_sign(direction, codes, allowed)
        elif np.count_nonzero(allowed) * _SPARSE < len(allowed):
            rows = allowed.nonzero()[0]
        else:
            closeness = _closeness(direction, codes, scales)
            closeness[(~allowed).nonzero()[0]] = 0
            return closeness
        closeness = np.zeros(len(scales), np.float32)
        if len(rows):
            closeness[rows] = _closeness(direction, codes.take(rows, axis=0), scales[rows])
        return closeness

    def _close_in_sign(self, direction: Array, codes: Array, allowed: Array) -> Array:
        """The allowed rows that differ from `direction` in the fewest signs."""
        if self._signs.shape[1] < len(codes):
            self._signs, self._signed = np.zeros((-(-self.width // 64), len(self._codes)), np.uint64), 0
            self._pivot = np.rint(codes[:: len(codes) // _MEAN_SAMPLE | 1].mean(axis=0)).astype(np.int8)
        for start in range(self._signed, len(codes), _STEP):
            part = codes[start : start + _STEP]
            self._signs[:, start : start + len(part)] = _signature(part > self._pivot).T
        self._signed = len(codes)
        agreement = np.full(len(codes), self.width + 1, np.uint16)
        wanted = _signature(direction[None] > 0)[0]
        for start in range(0, len(codes), _STEP):
            part = agreement[start : start + _STEP]
            for signs, word in zip(self._signs, wanted, strict=True):
                part -= np.bitwise_count(signs[start : start + len(part)] ^ word)
        agreement *= allowed
        sample = np.sort(agreement[::61])
        return (agreement >= max(sample[-(np.count_nonzero(sample) // _SIGNATURE_SHARE + 1)], 1)).nonzero()[0]

    def _reach(self, size: int) -> None:
        if size > len(self._codes):
            grown = np.zeros((size + size // 8 + 4, self.width), np.int8)
            grown[: len(self._codes)] = self._codes
            self._codes = grown


_NONE = np.zeros((1, 0), np.int8)


class VectorLoader:
    """Gathers segments' codes in one buffer that grows in place, so that loading never holds them twice."""

    def __init__(self) -> None:
        self._buffer, self._width = bytearray(), 0

    def add(self, row: int, codes: Array) -> None:
        if not codes.size:
            return
        if self._width not in (0, codes.shape[1]):
            raise ValueError("The index segments hold vectors of different widths.")
        self._width = codes.shape[1]
        self._buffer += bytes(row * self._width - len(self._buffer))
        self._buffer += codes.data

    def table(self) -> VectorTable:
        if not self._width:
            return VectorTable()
        self._buffer += bytes(len(self._buffer) // self._width // 64 * self._width)
        return VectorTable(np.frombuffer(self._buffer, np.int8).reshape(-1, self._width))
