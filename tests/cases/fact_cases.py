"""Pairs of statements, model-written and model-labelled: the second either supersedes the first or coexists with it."""

import json
from pathlib import Path


def load(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines() if line.strip()]


async def supersedes(scope, case):
    """Whether a fact of the first statement is no longer current after the second. `scope` must be empty."""
    first, _ = await scope.remember_many(
        [{"content": case[which], "speaker": case[f"speaker_{which}"]} for which in ("first", "second")]
    )
    return any(not fact.current and first.id in fact.source_ids for fact in await scope.facts.history())
