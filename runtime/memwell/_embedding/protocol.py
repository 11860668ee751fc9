"""What an embedder is."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

Purpose = Literal["query", "document"]


class Embedder(Protocol):
    """Any object with these two. Vectors are stored under `name`, so change it when the model changes."""

    @property
    def name(self) -> str:
        """Names the model. Vectors of different names are never compared."""

    def embed(self, texts: Sequence[str], /, *, purpose: Purpose) -> Any:
        """One vector a text, as an array or nested lists. It may be sync or async."""
