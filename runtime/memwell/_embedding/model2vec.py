"""Static embeddings through model2vec: no server, no GPU, and a fraction of a millisecond a text."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memwell._embedding.protocol import Purpose
from memwell._host.log import describe
from memwell._models import checks
from memwell._models.errors import AdapterError

_QUICK_CHARACTERS = 2000


class Model2Vec:
    """An embedder for a Model2Vec model, given by hub id or folder. It is loaded on first use.

    A hub model must already be in the Hugging Face cache unless `download` is true; a cached one makes no request.
    """

    def __init__(self, model: str | os.PathLike[str] = "minishlab/potion-base-8M", download: bool = False) -> None:
        self._source = checks.name("model", os.fspath(model) if isinstance(model, os.PathLike) else model)
        self._download = checks.switch("download", download)
        self._lock = threading.Lock()
        self._model: Any = None
        self.name = f"model2vec:{self._source}"

    def embed(self, texts: Sequence[str], *, purpose: Purpose = "document") -> NDArray[np.float32]:
        """One vector a text. Static models treat queries and documents alike."""
        model = self._model if self._model is not None else self._load()
        # By default it stops at 512 tokens, which a chunk of Chinese or of code passes.
        return np.asarray(model.encode(list(texts), max_length=None), dtype=np.float32)

    def _is_quick(self, texts: Sequence[str]) -> bool:
        """Whether embedding takes less time than a trip to another thread is worth."""
        return self._model is not None and sum(map(len, texts)) < _QUICK_CHARACTERS

    def _load(self) -> Any:
        with self._lock:
            if self._model is None:
                from model2vec import StaticModel

                location = self._locate()
                try:
                    self._model = StaticModel.from_pretrained(location, force_download=False)
                except Exception as error:
                    message = f"{self._source} could not be loaded as a Model2Vec model ({describe(error)})."
                    raise AdapterError(message, "Check the name or folder, and the network if downloading.") from None
            return self._model

    def _locate(self) -> str:
        folder = Path(self._source).expanduser()
        if folder.is_dir():
            return str(folder)
        if self._download:
            return self._source
        from huggingface_hub import try_to_load_from_cache

        try:
            weights = try_to_load_from_cache(self._source, "model.safetensors")
        except ValueError:  # not shaped like a hub id
            weights = None
        if not isinstance(weights, str):
            message = f"{self._source} is neither a folder nor a model in the Hugging Face cache."
            raise AdapterError(message, "Pass download=True to fetch it once.")
        return str(Path(weights).parent)
