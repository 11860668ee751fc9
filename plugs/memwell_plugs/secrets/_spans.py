"""Where a secret lies in a text."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int
    label: str


def merge(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that overlap joined. A joined span takes the label that was given first."""
    merged: list[Span] = []
    best = 0
    for rank, span in sorted(enumerate(spans), key=lambda ranked: ranked[1].start):
        if merged and span.start < merged[-1].end:
            last = merged[-1]
            merged[-1] = Span(last.start, max(last.end, span.end), span.label if rank < best else last.label)
            best = min(best, rank)
        else:
            merged.append(span)
            best = rank
    return merged
