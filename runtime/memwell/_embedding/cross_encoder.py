"""A reranker that reads the query and each hit together, on onnxruntime."""

import math
import os
import threading
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from memwell._host.log import describe
from memwell._models import checks
from memwell._models.errors import AdapterError

_GRAPHS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_INPUTS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


class CrossEncoder:
    """A reranker for an ONNX cross-encoder, given by hub id or folder. It needs the `rerank` extra.

    The model's files are `tokenizer.json` and `file`, by default `onnx/model.onnx` or `model.onnx`. A hub model must
    already be in the Hugging Face cache unless `download` is true. Files that are missing raise `AdapterError` here,
    unless they are to be downloaded; the model is loaded on first use. Each pair is cut to `max_tokens`.

    The model sees nothing of a hit's context or time, so it only adjusts the order that it is given: `inertia` times
    the logarithm of a text's place is taken from its score. With 0 the model alone decides.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "cross-encoder/ms-marco-MiniLM-L6-v2",
        download: bool = False,
        *,
        file: str | None = None,
        max_tokens: int = 256,
        inertia: float = 6.0,
    ) -> None:
        self._source = checks.name("model", os.fspath(model) if isinstance(model, os.PathLike) else model)
        self._download = checks.switch("download", download)
        self._graphs = _GRAPHS if file is None else (checks.name("file", file),)
        self._max_tokens = checks.whole("max_tokens", max_tokens, 8)
        self._inertia = checks.number("inertia", inertia)
        self._lock = threading.Lock()
        self._loaded: tuple[Any, Any] | None = None
        # A failing reranker only leaves the order as it was, so what can be known now is said now.
        if find_spec("onnxruntime") is None:
            raise AdapterError("CrossEncoder needs onnxruntime.", 'Install memwell with its "rerank" extra.')
        if not download:
            self._files()

    def __call__(self, query: str, texts: Sequence[str]) -> list[float]:
        """A score for each text as an answer to `query`; higher is better."""
        tokenizer, session = self._load()
        names = [wanted.name for wanted in session.get_inputs()]
        scores = []
        # One pair at a time: on a CPU, padding a batch to its longest text costs more than batching saves.
        for place, text in enumerate(texts):
            pair = tokenizer.encode(query, text)
            inputs = {name: np.array([getattr(pair, _INPUTS[name])], np.int64) for name in names}
            logits = np.ravel(session.run(None, inputs)[0])
            logit = float(logits[-1] - logits[0] if len(logits) > 1 else logits[0])
            scores.append(logit - self._inertia * math.log(1 + place / 2))
        return scores

    def _load(self) -> tuple[Any, Any]:
        with self._lock:
            if self._loaded is None:
                import onnxruntime
                from tokenizers import Tokenizer

                words, graph = self._files()
                options = onnxruntime.SessionOptions()
                # Idle threads that spin would take the host's cores.
                options.add_session_config_entry("session.intra_op.allow_spinning", "0")
                try:
                    tokenizer = Tokenizer.from_file(words)
                    session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
                except Exception as error:
                    message = f"{self._source} could not be loaded as a cross-encoder ({describe(error)})."
                    raise AdapterError(message, "Check that its files are whole.") from None
                tokenizer.no_padding()
                tokenizer.enable_truncation(self._max_tokens)
                self._loaded = tokenizer, session
            return self._loaded

    def _files(self) -> tuple[str, str]:
        return self._first_of((_TOKENIZER,)), self._first_of(self._graphs)

    def _first_of(self, names: Sequence[str]) -> str:
        folder = Path(self._source).expanduser()
        for name in names:
            if (path := folder / name if folder.is_dir() else self._from_hub(name)) and path.is_file():
                return str(path)
        wanted = " or ".join(names)
        if folder.is_dir() or self._download:
            raise AdapterError(f"No {wanted} was found in {self._source}.", "Check the name, `file` and the network.")
        message = f"{self._source} is neither a folder nor a model with {wanted} in the Hugging Face cache."
        raise AdapterError(message, "Pass download=True to fetch it once.")

    def _from_hub(self, name: str) -> Path | None:
        """A cached file makes no request."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        try:
            cached = try_to_load_from_cache(self._source, name)
            if isinstance(cached, str):
                return Path(cached)
            return Path(hf_hub_download(self._source, name)) if self._download else None
        except (OSError, ValueError):  # no such file or model, no network, or not shaped like a hub id
            return None
