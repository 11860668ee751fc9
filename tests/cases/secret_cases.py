"""Model-labelled cases for secret detection, with their templates filled in."""

import json
import random
from pathlib import Path
from typing import NamedTuple

from tests.cases.fake_values import expand

FILES = [Path(__file__).with_name(f"{prefix}secrets.jsonl") for prefix in ("", "more_", "everyday_")]


class Case(NamedTuple):
    kind: str
    text: str
    secret: str | None


def fake(template, seed=0):
    return expand(template, random.Random(f"{seed}{template}"))


def load(path, seed=0):
    cases = []
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        row, rng = json.loads(line), random.Random(f"{seed}{line}")
        text, secret = expand(row["text"], rng), row["secret"] and expand(row["secret"], rng)
        cases.append(Case(row["kind"], text.replace("<SECRET>", secret) if secret else text, secret))
    return cases
