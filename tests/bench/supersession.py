"""How often an update supersedes, and how often anything else does; and every supersession in real conversations.

python -m tests.bench.supersession CASES.jsonl [...] [--conversations FILE.jsonl.gz ...]
"""

import argparse
import asyncio
import os
import re
import time
from datetime import datetime

import memwell
import memwell.plugs
from memwell.intake import Draft
from memwell_plugs.facts import extract_facts
from tests.bench import workload
from tests.cases.fact_cases import load, supersedes


async def report_cases(memory, path):
    counts = {"supersedes": [], "coexists": []}
    for number, case in enumerate(load(path)):
        superseded = await supersedes(memory.scope(path, str(number)), case)
        counts[case["expect"]].append(superseded)
        if superseded != (case["expect"] == "supersedes"):
            print(f"  {'false' if superseded else 'missed'} ({case['kind']}): {case['first']!r}, {case['second']!r}")
    shares = [f"{sum(got)}/{len(got)} ({sum(got) / max(len(got), 1):.1%})" for got in counts.values()]
    print(f"{path}: {shares[0]} of updates supersede, {shares[1]} of other pairs do")


async def quote(scope, fact):
    text = (await scope.get(fact.source_ids[-1])).text
    return text[slice(*fact.provenance.source_span)].strip()[:160]


async def evidence_recall(scope, conversation):
    shares = []
    for question in conversation["questions"]:
        hits = {hit.moment.metadata["turn"] for hit in await scope.search(question["question"], limit=5)}
        shares.append(len(hits.intersection(question["evidence"])) / len(set(question["evidence"])))
    return shares


def without_facts(draft):
    return memwell.plugs.extract(draft).replace(facts=())


async def report_conversations(path):
    conversations = workload.conversations(path)
    plugs = memwell.plugs
    pipelines = {"with facts": None, "without": [plugs.detect_secrets, plugs.flag_untrusted, without_facts]}
    for name, pipeline in pipelines.items():
        shares, facts = [], 0
        async with memwell.open(":memory:", pipeline=pipeline, secret_key=os.urandom(32)) as memory:
            for conversation in conversations:
                scope = memory.scope(conversation["name"])
                await scope.remember_many(map(item, conversation["turns"]))
                shares += await evidence_recall(scope, conversation)
                for fact in await scope.facts.history():
                    facts += 1
                    if fact.superseded_by:
                        later = await scope.facts.get(fact.superseded_by)
                        print(f"  {fact.subject}, {fact.attribute}: {await quote(scope, fact)!r}")
                        print(f"      then {await quote(scope, later)!r}")
        print(f"{path}, {name}: {facts} facts, evidence recall at 5 {sum(shares) / len(shares):.2%}")
    said = [turn["text"] for one in conversations for turn in one["turns"] if turn["speaker"] != "assistant"]
    drafts = [Draft(sentence) for text in said for sentence in re.split(r"(?<=[.!?]) ", text)]
    started = time.process_time()
    for draft in drafts:
        extract_facts(draft)
    print(f"{path}: {(time.process_time() - started) / len(drafts) * 1e6:.0f} µs a sentence")


def item(turn):
    return {
        "content": turn["text"],
        "speaker": turn["speaker"],
        "occurred_at": datetime.fromisoformat(turn["at"]),
        "stream": "chat",
        "metadata": {"turn": turn["id"]},
    }


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--conversations", nargs="+", default=[])
    arguments = parser.parse_args()
    async with memwell.open(":memory:", secret_key=os.urandom(32)) as memory:
        for path in arguments.cases:
            await report_cases(memory, path)
    for path in arguments.conversations:
        await report_conversations(path)


if __name__ == "__main__":
    asyncio.run(main())
