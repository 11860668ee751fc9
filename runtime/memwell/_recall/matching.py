"""Where a query's terms occur in a corpus, and what each is worth."""

import numpy as np

from memwell._recall.corpus import Corpus
from memwell._recall.postings import ONCE, Found
from memwell._recall.request import Part, Request
from memwell._recall.rows import ABSENT
from memwell._recall.tables import Array

KINDRED, RELATED = 1, 2
"""The marks of stand-ins. They are below `ONCE`, so they read as no repeats of the term itself."""

_K1, _B = 1.2, 0.3
_SITTING_K1, _SITTING_B = 1.2, 0.75
_STAND_IN = 0.7
"""The repeats that a stand-in counts as."""
_EMPHASIS = {Part.SUBJECT: 1.0, Part.LIGHT: 0.7, Part.DATE: 0.5, Part.SPEAKER: 0.1}
_RARITY_POWER = 0.8
_UNSEEN_ROWS = 30
"""Added to a corpus's size, so that rarity means something in a very small one."""
_MOST_TERMS = 32

_REPEATS = (np.arange(1 << 16) // ONCE).astype(np.float32)
_REPEATS[[KINDRED, RELATED]] = _STAND_IN


class Matches:
    """Arrays have a line for each of `terms`. Of a very long query, those are the rarest."""

    __slots__ = ("_corpus", "_counted", "_typical", "known", "marks", "scores", "terms", "weights")

    def __init__(self, corpus: Corpus, request: Request) -> None:
        rows, self._corpus = corpus.rows, corpus
        self._typical = max(corpus.terms / max(corpus.present, 1), 1.0)
        self.terms = request.terms
        if len(self.terms) > _MOST_TERMS:
            self._keep_rarest(corpus)
        count = len(self.terms)
        exact = corpus.postings.find({term.key: line for line, term in enumerate(self.terms)})
        self.marks = np.zeros((count, rows.size), np.uint16)
        """Each term's mark in each row."""
        self.marks.reshape(-1)[exact.groups * rows.size + exact.rows] = exact.marks
        stand_ins = self._stand_ins(corpus)

        self._counted = _present(corpus, exact)
        holders = np.bincount(self._counted.groups, minlength=count)
        near = np.bincount(_present(corpus, stand_ins).groups, minlength=count)
        self.known = holders + near > 0
        """Whether the term, or a stand-in, occurs at all."""
        emphasis = np.array([_EMPHASIS[term.part] for term in self.terms])
        weights = emphasis * _rarity(np.maximum(holders, near / 2), corpus.present)
        # Between absolute and relative: a long query matched well outscores a short one, but not in proportion.
        self.weights: Array = (weights / np.sqrt(2 * weights.sum())).astype(np.float32)
        self.scores = np.zeros(rows.size, np.float32)
        """Roughly each row's BM25: several stand-ins for one term all count."""
        for groups, at, marks in (exact, stand_ins):
            np.add.at(self.scores, at, self.worth(marks, rows.length.take(at)) * self.weights.take(groups))

    def worth(self, marks: Array, lengths: Array) -> Array:
        """BM25's worth of `marks` in texts of `lengths`: 1 for one occurrence in a text of typical length."""
        return _saturated(_REPEATS.take(marks), lengths, self._typical, _K1, _B)

    def of_sittings(self, sittings: Array) -> Array:
        """The BM25 of whole sittings."""
        corpus, found = self._corpus, self._counted
        totals = corpus.timeline.sittings.total[: corpus.timeline.sittings.size]
        typical = max(float(totals.sum()) / max(int(np.count_nonzero(totals)), 1), 1.0)
        # Only the sittings asked about get a cell of their own; the rest share the last.
        width = len(sittings) + 1
        cells = np.full(len(totals), width - 1)
        cells[sittings] = np.arange(len(sittings))
        heads = found.rows - corpus.rows.offset.take(found.rows) if corpus.has_chunks else found.rows
        places = found.groups * width + cells.take(corpus.rows.sitting.take(heads))
        counts = np.bincount(places, minlength=len(self.terms) * width).reshape(-1, width)
        repeats = counts.take(cells[sittings], axis=1)
        scores: Array = self.weights @ _saturated(repeats, totals.take(sittings), typical, _SITTING_K1, _SITTING_B)
        return scores

    def _keep_rarest(self, corpus: Corpus) -> None:
        found = corpus.postings.find({term.key: line for line, term in enumerate(self.terms)})
        holders = np.bincount(_present(corpus, found).groups, minlength=len(self.terms))
        rarest = np.where(holders, holders, corpus.rows.size).argsort(kind="stable")[:_MOST_TERMS]
        self.terms = [self.terms[line] for line in sorted(rarest)]

    def _stand_ins(self, corpus: Corpus) -> Found:
        """Marks the rows that lack a term but hold something in its place."""
        groups = {key: 2 * line for line, term in enumerate(self.terms) for key in term.kindred}
        groups |= {key: 2 * line + 1 for line, term in enumerate(self.terms) for key in term.related}
        for term in self.terms:
            groups.pop(term.key, None)
        found, flat = corpus.postings.find(groups), self.marks.reshape(-1)
        lines = found.groups >> 1
        cells = lines * corpus.rows.size + found.rows
        free = (flat.take(cells) == 0).nonzero()[0]
        marks = (KINDRED + (found.groups.take(free) & 1)).astype(np.uint16)
        np.maximum.at(flat, cells.take(free), marks)
        return Found(lines.take(free), found.rows.take(free), marks)


def _present(corpus: Corpus, found: Found) -> Found:
    if corpus.present == corpus.rows.size - 1:
        return found
    kept = corpus.rows.flags.take(found.rows) & ABSENT == 0
    return Found(found.groups[kept], found.rows[kept], found.marks[kept])


def _rarity(holders: Array, rows: int) -> Array:
    """Inverse document frequency, scaled so that a term in one row has 1 in a corpus of any size."""
    rows += _UNSEEN_ROWS
    rarity: Array = np.log(rows / np.clip(holders, 1, rows - _UNSEEN_ROWS or 1)) / np.log(rows)
    return rarity**_RARITY_POWER


def _saturated(repeats: Array, lengths: Array, typical: float, k1: float, b: float) -> Array:
    worth: Array = repeats * (k1 + 1) / (repeats + (lengths * (k1 * b / typical) + k1 * (1 - b)))
    return worth
