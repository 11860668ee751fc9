"""Letting a slower, better model reorder the first hits."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from memwell._recall.found import Found

Reranker: TypeAlias = Callable[[str, Sequence[str]], Sequence[float] | Awaitable[Sequence[float]]]
"""Takes a query and some texts, and returns a score for each; higher is better. It may be sync or async."""

RERANKED = 20


def reranked(hits: Sequence[Found], scores: Sequence[float]) -> list[Found]:
    """The scored hits trade places and scores, so that they stay above the rest; the difference is a signal."""
    order = sorted(range(len(scores)), key=lambda n: -scores[n])
    moved = [
        replace(hits[n], score=place.score, signals={**hits[n].signals, "reranker": place.score - hits[n].score})
        for place, n in zip(hits, order, strict=False)
    ]
    return [*moved, *hits[len(scores) :]]
