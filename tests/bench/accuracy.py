"""Evidence recall through the public API, with default plugs and settings.

python -m tests.bench.accuracy DATA [--model FOLDER] [--ablate] [--plot FILE] [--reranker FOLDER] [--every N]
"""

import argparse
import asyncio
import shutil
import tempfile
import time
from collections import defaultdict
from dataclasses import fields, replace
from pathlib import Path
from statistics import mean, median

import memwell
from tests.bench.corpora import conversations, load, notes, open_store

ABLATED = ("speaker", "context", "time", "shape", "entities", "use")
WORDS_ALONE = memwell.Weights(**{spec.name: 0 for spec in fields(memwell.Weights) if spec.name != "words"})


async def measure(path, corpora, ids, **options):
    """Per cent by column, and the median search in milliseconds. It asks a copy, since searching counts as use."""
    results, times = defaultdict(list), []
    with tempfile.TemporaryDirectory() as folder:
        async with open_store(shutil.copy(path, folder), **options) as memory:
            for corpus, own in zip(corpora, ids, strict=True):
                scope = corpus.scope_in(memory)
                for question, evidence in corpus.questions:
                    started = time.perf_counter()
                    found = {hit.moment.id for hit in (await scope.search(question))[: corpus.hits]}
                    times.append(time.perf_counter() - started)
                    results[corpus.group].append(mean(own[place] in found for place in evidence))
                for query in corpus.unrelated:
                    results[f"{corpus.group}: quiet"].append(not await scope.search(query))
    return {column: 100 * mean(values) for column, values in results.items()}, 1000 * median(times)


def configurations(arguments, embedder):
    """The label of each row, and its options for `open`."""
    yield "With vectors" if embedder else "No embedder", {}
    if arguments.ablate and not embedder:
        for signal in ABLATED:
            yield f"Without {signal}", {"settings": memwell.Settings(weights=memwell.Weights(**{signal: 0}))}
        yield "Words alone", {"settings": memwell.Settings(weights=WORDS_ALONE)}
    if arguments.reranker and bool(embedder) == bool(arguments.model):
        yield "With the reranker too", {"reranker": memwell.CrossEncoder(arguments.reranker)}


def plot(table, groups, file):
    from matplotlib.figure import Figure

    labels = sorted(table, key=lambda label: table[label][groups[0]])
    figure = Figure(figsize=(8, 0.3 * len(labels) + 1), layout="constrained")
    for axes, group in zip(figure.subplots(1, len(groups), sharey=True, squeeze=False)[0], groups, strict=True):
        colours = ["#9aa5b1" if label.startswith(("Without", "Words")) else "#1f6f8b" for label in labels]
        bars = axes.barh(labels, [table[label][group] for label in labels], color=colours)
        axes.bar_label(bars, fmt="%.1f", padding=3)
        axes.set(title=group, xlim=(0, 100), xlabel="Evidence recall at 5 (%)")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=110)


async def main(arguments):
    chats = [replace(chat, questions=chat.questions[:: arguments.every]) for chat in conversations(arguments.data)]
    corpora, table = [*chats, *notes()], {}
    for embedder in (None, memwell.Model2Vec(arguments.model)) if arguments.model else (None,):
        with tempfile.TemporaryDirectory() as folder:
            ids = await load(path := Path(folder, "bench.db"), corpora, embedder)
            for label, options in configurations(arguments, embedder):
                row, milliseconds = await measure(path, corpora, ids, embedder=embedder, **options)
                if not table:
                    print("| |", " | ".join(row), "| ms |\n" + "|---" * (len(row) + 2) + "|")
                table[label] = row
                print(f"| {label} |", " | ".join(f"{cell:.1f}" for cell in (*row.values(), milliseconds)), "|")
    if arguments.plot:
        plot(table, list(dict.fromkeys(chat.group for chat in chats)), arguments.plot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", help="a folder of conversations, as .jsonl.gz")
    parser.add_argument("--model", help="a Model2Vec folder, to measure with vectors too")
    parser.add_argument("--ablate", action="store_true", help="also measure with each signal turned off")
    parser.add_argument("--reranker", help="an ONNX cross-encoder's folder")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="ask every Nth question of a conversation")
    parser.add_argument("--plot", help="where to save a chart; needs matplotlib")
    asyncio.run(main(parser.parse_args()))
