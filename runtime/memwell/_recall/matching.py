"""BM25 of a query's terms over a whole corpus."""

import math

import numpy as np

from memwell._recall.corpus import Corpus
from memwell._recall.request import Request
from memwell._recall.tables import Array

K1 = 0.9
B = 0.4
LIGHT = 0.5
NAME = 0.1
_MOST_TERMS = 32


class Matches:
    """Where the query's terms occur. Terms that occur nowhere have no place here."""

    def __init__(self, corpus: Corpus, request: Request, *, hidden: bool) -> None:
        rows, present = corpus.rows, corpus.present
        self.rows = rows
        self.typical = max(corpus.terms / max(present, 1), 1.0)
        found = []
        self.asked = 0.0
        for key in (*request.subject, *request.incidental):
            posting = corpus.find(key)
            emphasis = 1.0 if key in request.subject else NAME if key in request.names else LIGHT
            weight = emphasis * rarity(len(posting.rows), present)
            self.asked += weight
            if hidden:
                posting = corpus.postings.find(key)
            if len(posting.rows):
                found.append((weight, key, posting))
        found = sorted(found, key=lambda term: -term[0])[:_MOST_TERMS]
        self.keys = [key for _, key, _ in found]
        self.postings = [posting for _, _, posting in found]
        self.weights = np.array([weight for weight, _, _ in found], np.float32)
        self.weights /= self.weights.sum() or 1
        self.on_subject = np.array([key in request.subject for key in self.keys], bool)
        self.counts = np.zeros((len(found), rows.size), np.uint8)
        self.scores = np.zeros(rows.size, np.float32)
        for weight, counts, posting in zip(self.weights, self.counts, self.postings, strict=True):
            at = posting.rows.astype(np.intp)
            counts[at] = posting.counts
            self.scores[at] += weight * self.saturated(posting.counts, rows.length.take(at))

    def saturated(self, counts: Array, lengths: Array) -> Array:
        """BM25's worth of `counts` repeats in texts of `lengths`: 1 for one occurrence in a text of typical length."""
        worth: Array = counts * np.float32(K1 + 1)
        worth /= counts + (lengths * (K1 * B / self.typical) + K1 * (1 - B))
        return worth


def rarity(holders: int, rows: int) -> float:
    return math.log(1 + (rows - holders + 0.5) / (holders + 0.5))
