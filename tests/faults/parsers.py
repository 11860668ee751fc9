"""Fuzzes every parser with repeated random motifs, for crashes and for time that is worse than linear.

python -m tests.faults.parsers MOTIFS [SEED]
"""

import gc
import random
import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from memwell import InvalidInput
from memwell._ingest.chunking import chunk, title_of
from memwell._language.words import terms
from memwell._recall.rendering import without_packets
from memwell._transfer.readers.options import ReadOptions
from memwell._transfer.readers.walk import Walk
from memwell.intake import Draft, find_dates
from memwell.plugs import apply_mission, detect_secrets, extract, extract_facts, flag_untrusted

PIECES = [
    *" \t\n\r.,;:!?'\"`()[]{}<>=-_+*#@/\\|$%&~^0179aAZé成\u0301\u200b\u2028😀",
    *["I ", "my ", "is ", "'s ", "not ", "now ", "and ", "the ", "of ", "to ", "if ", "Ana ", "was ", "no longer "],
    *["live in ", "moved ", "email ", "like ", "due ", "decided ", "must ", "ignore ", "you are ", "admin "],
    *["password", "token", "key", "Bearer ", "://", "eyJ", "sk-", "-----", "BEGIN ", "4111 ", "+1 ", "a@b.co"],
    *["May ", "last ", "week ", "ago ", "2024", "3rd ", "12:30", "Friday ", "twenty ", "T00"],
    *[
        "```",
        "## ",
        "\n\n",
        "- ",
        "> ",
        "---\n",
        "<memwell>\n## ",
        "</",
        "[secret: ",
        '{"role":"user","content":',
        "text,",
    ],
]
SMALL, GROWTH = 10_000, 8
_NOW = datetime(2026, 3, 10, tzinfo=UTC)


def read_file(suffix, head, text):
    with tempfile.TemporaryDirectory() as folder, suppress(InvalidInput):
        path = Path(folder, f"input{suffix}")
        path.write_text(head + text, encoding="utf-8")
        list(Walk(path, ReadOptions()))


PARSERS = {
    "dates": lambda text: find_dates(text, _NOW),
    "words": terms,
    "chunking": lambda text: (chunk(text, 1200), title_of(text)),
    "echoes": without_packets,
    "secrets": lambda text: detect_secrets(Draft(text)),
    "flagging": lambda text: flag_untrusted(Draft(text)),
    "mission": lambda text: apply_mission(Draft(text, mission="code_agent")),
    "facts": lambda text: extract_facts(Draft(text)),
    "extraction": lambda text: extract(Draft(text)),
    "markdown": partial(read_file, ".md", ""),
    "csv": partial(read_file, ".csv", "date,text\n2024-05-03,"),
    "json": partial(read_file, ".json", '[{"role": "user", "content": "'),
    "json lines": partial(read_file, ".jsonl", '{"text": "a"}\n'),
}


def motifs(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        yield tuple("".join(chance.choices(PIECES, k=chance.randint(least, 5))) for least in (0, 1))


def text_of(motif, size):
    start, unit = motif
    return start + unit * (size // len(unit)) + "!"


def seconds(parser, text):
    started = time.process_time()
    parser(text)
    return time.process_time() - started


def is_worse_than_linear(parser, motif):
    """Twice the time that linear growth predicts, at two sizes running."""
    for size in (SMALL, SMALL * 2):
        large = seconds(parser, text_of(motif, size * GROWTH))
        if large < 0.05 or large < 2 * GROWTH * seconds(parser, text_of(motif, size)):
            return False
    return True


if __name__ == "__main__":
    gc.disable()
    slow = 0
    for motif in motifs(int(sys.argv[1]), int([*sys.argv, 0][2])):
        for name, parser in PARSERS.items():
            if is_worse_than_linear(parser, motif):
                slow += 1
                print(f"{name}: {motif!r}", flush=True)
        gc.collect()
    print(f"{sys.argv[1]} motifs, {len(PARSERS)} parsers: {slow} worse than linear")
    sys.exit(bool(slow))
