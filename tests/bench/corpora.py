"""The benchmark's data, and loading it into a store through `remember`."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import memwell
from tests.bench import workload

NOTES = (Path(__file__).parents[1] / "cases" / "notes.jsonl", Path(__file__).with_name("notes.jsonl"))


@dataclass(frozen=True)
class Corpus:
    """What goes into one scope, and what is asked of it."""

    group: str
    """The file that it came from."""
    number: int
    items: list[dict]
    """Arguments of `remember`."""
    questions: list[tuple[str, list[int]]]
    """Each with the places, among `items`, of its evidence."""
    unrelated: list[str]
    hits: int
    """How many hits count."""

    def scope_in(self, memory):
        return memory.scope(self.group, str(self.number))


def conversations(folder):
    """One a line in each `*.jsonl.gz`: `turns` (id, speaker, at, text) and `questions` (question, evidence)."""
    paths = sorted(Path(folder).glob("*.jsonl.gz"), reverse=True)
    if not paths:
        raise SystemExit(f"{folder} holds no .jsonl.gz files.")
    for path in paths:
        for number, chat in enumerate(workload.conversations(path)):
            places = {turn["id"]: place for place, turn in enumerate(chat["turns"])}
            items = [
                {
                    "content": turn["text"],
                    "speaker": turn["speaker"],
                    "occurred_at": datetime.fromisoformat(turn["at"]),
                    "stream": "chat",
                }
                for turn in chat["turns"]
            ]
            questions = [(q["question"], [places[id] for id in set(q["evidence"])]) for q in chat["questions"]]
            yield Corpus(path.name.split(".")[0], number, items, questions, [], 5)


def real_turns(path):
    """Every turn of one file, as it is there."""
    return [turn for chat in workload.conversations(path) for turn in chat["turns"]]


def notes():
    """Standalone notes, each question with one answer, and queries that have none."""
    for group, path in zip(("notes", "more notes"), NOTES, strict=True):
        for number, case in enumerate(map(json.loads, path.read_text(encoding="utf-8").splitlines())):
            questions = [(q["question"], [q["answer"]]) for q in case["questions"]]
            yield Corpus(group, number, [{"content": note} for note in case["notes"]], questions, case["unrelated"], 3)


def open_store(path, **options):
    """With default settings, and a key of its own so as to leave the user's key file alone."""
    return memwell.open(path, secret_key=bytes(32), **options)


async def load(path, corpora, embedder):
    """Remembers every corpus, closes the store, and returns each corpus's moment ids."""
    async with open_store(path, embedder=embedder) as memory:
        return [[(await corpus.scope_in(memory).remember(**item)).id for item in corpus.items] for corpus in corpora]
