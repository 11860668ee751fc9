"""What each feature counts: `score = (BASE + evidence) * exp(priors)`. tests/bench/fit.py writes the fitted ones."""

BASE = 0.4
FITTED_EVIDENCE = {
    "words.bm25": 0.6,
    "words.coverage": 0.164,
    "words.leading": 0.537,
    "words.together": 0.279,
    "context.question": 0.542,
    "context.question_end": 0.501,
    "context.own_last_turn": 0.335,
    "context.response": 0.173,
    "context.long_response": 0.302,
    "context.window": 0.255,
    "time.within": 0.208,
    "vectors.beyond_words": 0.3,
    "vectors.similar": 0.707,
}
FITTED_PRIORS = {
    "speaker.named": 0.263,
    "speaker.named_first": 0.2,
    "speaker.assistant": -0.201,
    "speaker.assistant_asked": 0.024,
    "context.sitting": 0.475,
    "time.said_then": 0.406,
    "time.about_then": 0.258,
    "time.said_after": 0.141,
    "time.tells_when": 0.299,
    "shape.asks": -0.045,
    "shape.first_person": 0.067,
    "shape.late": -0.098,
    "shape.long_turn": -0.088,
    "shape.tells_amount": 0.245,
    "entities.tells_name": 0.236,
}

# No public data exercises the rest, so they are set by judgement.
EVIDENCE = FITTED_EVIDENCE | {
    "words.verbatim": 0.5,
    "speaker.said": 0.01,
    "entities.mentioned": 0.02,
}
"""Reasons to think an entry relevant. Never negative."""
PRIORS = FITTED_PRIORS | {
    "words.alone": FITTED_PRIORS["context.sitting"],
    "lifecycle.pinned": 0.2,
    "lifecycle.promoted": 0.08,
    "lifecycle.stale": -0.6,
    "lifecycle.contradicted": -0.25,
    "lifecycle.flagged": -0.1,
    "importance.given": 0.4,
    "recency.fresh": 0.06,
    "use.attended": 0.02,
    "feedback.useful": 0.35,
}
"""They scale the evidence, so they order relevant entries and cannot make one relevant."""
