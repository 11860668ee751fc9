"""From a query to its hits."""

import numpy as np

from memwell._models.flags import Flag
from memwell._recall.corpus import Corpus
from memwell._recall.entries import ExactVectors, Query, Ranked
from memwell._recall.matching import Matches
from memwell._recall.request import read
from memwell._recall.rows import Trait
from memwell._recall.shortlist import shortlist


def rank(corpus: Corpus, query: Query, exact: ExactVectors) -> list[Ranked]:
    if not corpus.entries or query.limit <= 0:
        return []
    corpus.timeline.mend()
    request = read(query, corpus)
    matches = Matches(corpus, request, hidden=query.hide & Flag.HIDDEN != Flag.HIDDEN or query.spare != 0)
    short = shortlist(corpus, query, request, matches)
    rows, heads, weights = corpus.rows, short.heads, query.weights
    own = heads + short.chunk[heads]
    before = rows.before[heads]
    question = np.where(
        (rows.traits[before] & Trait.ASKS > 0) & (rows.speaker[before] != rows.speaker[heads]), before, 0
    )
    asked = question + short.chunk[question]
    subject = matches.counts[matches.on_subject] if request.subject or request.periods else matches.counts
    relevant = subject[:, own].any(axis=0) | subject[:, asked].any(axis=0) | short.given[heads]
    evidence = {
        "words": matches.scores[own] * weights.words + 0.01,
        "context": 0.5 * matches.scores[asked] * weights.context,
    }
    if short.mean is not None and query.vector is not None:
        cosines = corpus.vectors.floats(own, rows.scale[: rows.size]) @ query.vector
        relevant |= cosines >= query.floor
        evidence["vectors"] = np.maximum(cosines, 0) * weights.vectors
    flags = rows.flags[heads]
    age = np.maximum(query.now.timestamp() - rows.time[heads], 0)
    priors = {
        "speaker": weights.speaker
        * (0.6 * short.named[heads] - 0.6 * (rows.role[heads] == 2) * (not request.asks_assistant)),
        "lifecycle": weights.lifecycle
        * (0.2 * (flags & Flag.PINNED > 0) - 0.3 * (flags & (Flag.STALE | Flag.CONTRADICTED) > 0)),
        "importance": weights.importance * 0.4 * (rows.importance[heads] - 0.5),
        "recency": weights.recency * 0.03 / (1 + age / 2.6e6),
        "feedback": weights.feedback * 0.3 * np.tanh(rows.feedback[heads] / 2),
    }
    base, lift = np.sum(list(evidence.values()), axis=0), np.sum(list(priors.values()), axis=0)
    scores = base * np.exp(lift) * relevant
    per_lift = base * np.divide(np.expm1(lift), lift, out=np.ones(len(heads)), where=lift != 0)
    shares = evidence | {name: prior * per_lift for name, prior in priors.items()}
    best = np.lexsort((-rows.order[heads], -scores))[: min(query.limit, int(relevant.sum()))]
    hits = []
    for at, id, answers in zip(best, corpus.ids(heads[best]), corpus.ids(question[best]), strict=True):
        signals = {name: float(share[at]) for name, share in shares.items() if share[at]}
        hits.append(Ranked(id, int(short.chunk[heads[at]]), sum(signals.values()), signals, answers or None))
    return hits
