"""Vectors as int8, scanned whole; in very large scopes, their sign bits are scanned first."""

import numkong
import numpy as np

from memwell._recall.rows import ABSENT
from memwell._recall.tables import Array, best_of

_SIGNATURES_FROM = 200_000
"""Rows from which the scan goes through sign bits."""
_SIGNATURE_SHARE = 64
"""One row in this many survives the sign bits."""
_ABOVE_ZERO = 3
_STEP = 8192
_MEAN_SAMPLE = 512
_MEAN_DOUBT = 20


def quantise(vectors: Array) -> tuple[Array, Array]:
    """Codes and scales, such that `codes * scales[:, None]` is nearly `vectors`."""
    scales = np.abs(vectors).max(axis=1) / np.float32(127)
    return np.rint(vectors / np.maximum(scales, np.float32(1e-30))[:, None]).astype(np.int8), scales


class VectorTable:
    """Codes by row number. Rows without a vector, which have no scale, may lie beyond its end."""

    __slots__ = ("_codes", "_mean", "_mean_of", "_signed", "_signs")

    def __init__(self, codes: Array | None = None) -> None:
        self._codes = _NONE if codes is None else codes
        self._signs, self._signed = _NONE, 0
        self._mean: Array = _NONE[0]
        self._mean_of = 0, 0

    @property
    def width(self) -> int:
        return int(self._codes.shape[1])

    @property
    def nbytes(self) -> int:
        return self._codes.nbytes + self._signs.nbytes

    def add(self, row: int, vectors: Array) -> Array:
        """Stores `vectors` from `row` on, and returns their scales."""
        if not self.width:
            self._codes = np.zeros((1, vectors.shape[1]), np.int8)
        self._reach(row + len(vectors))
        self._codes[row : row + len(vectors)], scales = quantise(vectors)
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
        codes = self.codes(len(scales))
        wanted, scale = quantise(direction[None])
        allowed = allowed & (scales > 0)
        rows: Array | slice = slice(None)
        if len(scales) >= _SIGNATURES_FROM:
            rows = self._close_in_sign(direction, codes, allowed)
            codes = codes.take(rows, axis=0)
        products = np.zeros(len(scales), np.float32)
        if len(codes):
            dots = np.asarray(numkong.cdist(wanted, codes, metric="dot", out_dtype="float32"))[0]
            products[rows] = dots * scales[rows] * scale + _ABOVE_ZERO
            products *= allowed
        return products

    def _close_in_sign(self, direction: Array, codes: Array, allowed: Array) -> Array:
        if len(self._signs) < len(codes):
            self._signs, self._signed = np.zeros((len(self._codes), (self.width + 7) // 8), np.uint8), 0
        for start in range(self._signed, len(codes), _STEP):
            part = codes[start : start + _STEP]
            self._signs[start : start + len(part)] = np.packbits(part > 0, axis=1)
        self._signed = len(codes)
        wanted = np.packbits(direction > 0)[None]
        distances = numkong.cdist(
            wanted, self._signs[: len(codes)], metric="hamming", dtype="uint1", out_dtype="float32"
        )
        closeness = (self.width + 1 - np.asarray(distances)[0]) * allowed
        return best_of(closeness, len(codes) // _SIGNATURE_SHARE)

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
