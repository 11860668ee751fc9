"""The ranker's weights."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    """How much each ranking signal counts."""

    words: float = 1.0
