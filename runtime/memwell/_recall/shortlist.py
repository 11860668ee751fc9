"""Choosing, from the whole corpus, the few entries that are worth every signal."""

from dataclasses import dataclass

import numpy as np

from memwell._models.flags import Flag
from memwell._recall.corpus import Corpus
from memwell._recall.entries import Query
from memwell._recall.keys import label_key
from memwell._recall.matching import Matches
from memwell._recall.request import Request
from memwell._recall.rows import REMOVED, STOP_BYTES, Trait
from memwell._recall.tables import Array
from memwell._recall.vectors import best_of

SPARE = 60
WEEK = 7 * 86400.0


@dataclass(slots=True)
class Shortlist:
    corpus: Corpus
    query: Query
    request: Request
    matches: Matches
    heads: Array
    chunk: Array
    """For every head in the corpus, the offset of its best chunk."""
    named: Array
    """For every head in the corpus, whether its speaker is named."""
    dated: Array
    """For every head in the corpus, whether it refers to a period of the query."""
    mean: Array | None
    given: Array


def shortlist(corpus: Corpus, query: Query, request: Request, matches: Matches) -> Shortlist:
    rows, size = corpus.rows, corpus.rows.size
    allowed = _allowed(corpus, query)
    named, dated = np.zeros(size, bool), np.zeros(size, bool)
    for spoken in request.spoken:
        named[spoken] = True
    periods = corpus.periods
    during = np.zeros(size, bool)
    for start, end in request.periods:
        dated[
            periods.row[: periods.size][(periods.start[: periods.size] < end) & (periods.end[: periods.size] > start)]
        ] = True
        during |= (rows.time[:size] >= start) & (rows.time[:size] < end)
    chunk = np.zeros(size, np.int32)
    scores = matches.scores.copy()
    if not request.subject and not request.incidental and request.stops:
        wanted = np.frombuffer(request.stops.to_bytes(STOP_BYTES, "little"), np.uint64)
        scores = (rows.stops[:size].view(np.uint64) & wanted == wanted).all(axis=1) / (rows.length[:size] + 1)
    picks, mean = [], None
    if query.vector is not None and len(query.vector) == corpus.vectors.width:
        scales = rows.scale[:size]
        sample = np.arange(0, size, size // 256 + 1)
        sample = sample[(scales[sample] > 0) & (rows.flags[sample] & (Flag.HIDDEN | REMOVED) == 0)]
        mean = corpus.vectors.floats(sample, scales).sum(axis=0) / np.float32(len(sample) + 20)
        close = corpus.vectors.scan(query.vector - mean, scales, allowed[np.arange(size) - rows.offset[:size]]) + 2
        close *= scales > 0
        _fold(corpus, close, chunk)
        picks.append(best_of(close * allowed, query.limit + 20))
    _fold(corpus, scores, chunk)
    chunk[(scores > 0) & (scores == matches.scores)] = 0
    given = np.zeros(size, bool)
    if not request.subject:
        given = (during | dated) & named if request.periods and request.spoken else during | dated | named
        if not request.incidental:
            given |= scores > 0
    elif request.spoken:
        given = named
    matched = scores.nonzero()[0]
    askers = matched[rows.traits[matched] & Trait.ASKS > 0]
    scores[rows.after[askers]] += 0.7 * scores[askers]
    scores = (
        (scores + given * np.float32(0.01))
        * allowed
        * (1 + named)
        * (1 + (during | dated))
        * (0.75 + rows.importance[:size] / 2)
    )
    scores *= np.where(rows.role[:size] == 2, 1.0 if request.asks_assistant else 0.6, 1.0)
    best = best_of(scores, query.limit + SPARE)
    top = best_of(scores, 20)
    heads = np.unique(np.concatenate([best, rows.after[top], rows.before[top], *picks]))
    return Shortlist(corpus, query, request, matches, heads[allowed[heads]], chunk, named, dated, mean, given)


def _fold(corpus: Corpus, scores: Array, chunk: Array) -> None:
    """Moves each entry's best chunk's score to its head, and notes which chunk that was."""
    rows = corpus.rows
    if corpus.entries + corpus.removed == rows.size - 1 and not corpus.removed:
        return
    later = ((scores > 0) & (rows.offset[: rows.size] > 0)).nonzero()[0]
    heads, theirs = later - rows.offset[later], scores[later]
    own = scores[heads]
    np.maximum.at(scores, heads, theirs)
    scores[later] = 0
    won = ((theirs == scores[heads]) & (theirs > own)).nonzero()[0][::-1]
    chunk[heads[won]] = (later - heads)[won]


def _allowed(corpus: Corpus, query: Query) -> Array:
    """For every row, whether it is the head of an entry that passes the filters."""
    rows, size = corpus.rows, corpus.rows.size
    flags = rows.flags[:size]
    allowed: Array = flags & (query.hide | REMOVED) == 0
    if query.spare:
        allowed |= (flags & query.spare > 0) & (flags & (Flag.FORGOTTEN | REMOVED) == 0)
    allowed &= rows.chunks[:size] > 0
    for facet in query.facets:
        has = np.zeros(size, bool)
        has[corpus.postings.find(label_key("facet", facet)).rows] = True
        allowed &= has
    if query.since is not None:
        allowed &= rows.time[:size] >= query.since
    if query.until is not None:
        allowed &= rows.time[:size] < query.until
    return allowed
