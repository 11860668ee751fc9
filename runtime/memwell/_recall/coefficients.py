"""What each feature counts: `score = (BASE + evidence) * exp(priors)`. tests/bench/fit.py writes the fitted ones."""

BASE = 0.4
FITTED_EVIDENCE = {
    "words.bm25": 0.6,
    "words.coverage": 0.102,
    "words.leading": 0.425,
    "words.together": 0.281,
    "context.question": 0.502,
    "context.question_end": 0.436,
    "context.own_last_turn": 0.304,
    "context.response": 0.145,
    "context.long_response": 0.304,
    "context.window": 0.209,
    "time.within": 0.219,
    "vectors.similar": 0.666,
}
FITTED_PRIORS = {
    "speaker.named": 0.255,
    "speaker.named_first": 0.196,
    "speaker.assistant": -0.21,
    "speaker.assistant_asked": 0.108,
    "context.sitting_best": 0.268,
    "context.sitting": 0.132,
    "time.said_then": 0.395,
    "time.about_then": 0.249,
    "time.said_after": 0.146,
    "time.tells_when": 0.301,
    "shape.asks": -0.044,
    "shape.first_person": 0.066,
    "shape.late": -0.09,
    "shape.long_turn": -0.08,
    "shape.tells_amount": 0.266,
    "entities.tells_name": 0.234,
}

# No public data exercises the rest, so they are set by judgement.
EVIDENCE = FITTED_EVIDENCE | {
    "words.verbatim": 0.5,
    "speaker.said": 0.01,
    "entities.mentioned": 0.02,
}
"""Reasons to think an entry relevant. Never negative."""
PRIORS = FITTED_PRIORS | {
    "words.alone": FITTED_PRIORS["context.sitting_best"] + FITTED_PRIORS["context.sitting"],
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
