"""The shortlisted entries, with all that the signals read about them."""

import numpy as np

from memwell._recall.corpus import Corpus
from memwell._recall.entries import Query
from memwell._recall.matching import Matches
from memwell._recall.request import read
from memwell._recall.rows import Trait
from memwell._recall.shortlist import among, holds_stops, said_within, shortlist
from memwell._recall.tables import Array

OWN, BEFORE, TWO_BEFORE, AFTER, TWO_AFTER = range(5)
"""The places in a candidate's window."""


class Candidates:
    """The last axis of every array runs over the candidates."""

    def __init__(self, corpus: Corpus, query: Query) -> None:
        corpus.timeline.mend()
        self.query = query
        self.rows = rows = corpus.rows
        self.request = request = read(query, corpus)
        self.matches = matches = Matches(corpus, request)
        vector = query.vector
        usable = vector is not None and len(vector) == corpus.vectors.width and vector.any() and query.weights.vectors
        self.centre = corpus.mean_vector() if usable else None
        direction = None if vector is None or self.centre is None else vector - self.centre
        heads, chunks, dated, mentions = shortlist(corpus, query, request, matches, direction)
        self.heads = heads

        before, after = rows.before[heads], rows.after[heads]
        self.window: Array = np.array((heads, before, rows.before[before], after, rows.after[after]))
        """The heads around each candidate, by place; 0 where there is none."""
        best = self.window + chunks.take(self.window, mode="clip")
        self.chunk = best[OWN] - heads
        self.lengths = rows.length.take(best)
        self.marks = matches.marks.take(best, axis=1)
        """By term, place and candidate."""
        self.worth = matches.worth(self.marks, self.lengths)
        self.scores: Array = np.einsum("t,tpc->pc", matches.weights, self.worth)
        """BM25, by place and candidate."""

        self.traits, self.times, self.sittings = rows.traits[heads], rows.time[heads], rows.sitting[heads]
        self.replies: Array = (rows.traits[before] & Trait.ASKS > 0) & (rows.speaker[before] != rows.speaker[heads])
        self.by_speaker = [among(heads, said) for said in request.spoken]
        self.named: Array = np.logical_or.reduce([np.zeros(len(heads), bool), *self.by_speaker])
        self.during = said_within(self.times, request.periods)
        self.dated = among(heads, dated)
        self.mentions = among(heads, mentions)
        self.verbatim = holds_stops(rows.stops[best[OWN]], 0 if request.terms else request.stops)
        self.vectors = None if direction is None else corpus.vectors.floats(best[OWN], rows.scale[: rows.size])

    def has(self, trait: int) -> Array:
        found: Array = self.traits & trait > 0
        return found
