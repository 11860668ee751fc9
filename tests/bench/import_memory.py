"""Peak memory and speed of importing a generated ChatGPT export.

    python tests/bench/import_memory.py CONVERSATIONS.jsonl.gz [--megabytes 500] [--tool-kilobytes 0] [--folder DIR]

The turns come from the conversations given, repeated under new ids until the file is large enough. Each import runs in
a process of its own. A tenth of the size is imported too, to show how memory grows with the file.
--tool-kilobytes puts that much tool output, which is read and skipped, before each reply.
"""

import argparse
import gzip
import itertools
import json
import resource
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

TURNS_A_CHAT = 20


def node(name, parent, role, text, at):
    """With the bookkeeping that a real export has around each message."""
    message = {
        "id": name,
        "author": {"role": role, "name": None, "metadata": {}},
        "create_time": at,
        "update_time": None,
        "content": {"content_type": "text", "parts": [text]},
        "status": "finished_successfully",
        "end_turn": role == "assistant",
        "weight": 1.0,
        "metadata": {"request_id": name, "model_slug": "model", "citations": [], "content_references": []},
        "recipient": "all",
        "channel": None,
    }
    return {"id": name, "message": message, "parent": parent, "children": []}


def generate(data, path, size, tool_size=0):
    with gzip.open(data, "rt", encoding="utf-8") as lines:
        turns = itertools.cycle([turn["text"] for line in lines for turn in json.loads(line)["turns"]])
    ids = (str(uuid.uuid5(uuid.NAMESPACE_OID, str(number))) for number in itertools.count())
    with path.open("w", encoding="ascii") as file:
        for number in itertools.count():
            mapping, parent, at = {}, None, 1.7e9 + 3600 * number
            for turn in range(TURNS_A_CHAT):
                if tool_size and turn % 2:
                    name, page = next(ids), next(turns)
                    page = (page * (tool_size // len(page) + 1))[:tool_size]
                    mapping[name], parent = node(name, parent, "tool", page, at + turn), name
                name = next(ids)
                mapping[name] = node(name, parent, ("user", "assistant")[turn % 2], next(turns), at + turn)
                parent = name
            chat = {"id": next(ids), "title": f"Chat {number}", "create_time": at, "current_node": parent}
            file.write(("," if number else "[") + json.dumps(chat | {"mapping": mapping}))
            if file.tell() >= size:
                file.write("]")
                return


def measure(export, store):
    import memwell

    started, cpu = time.perf_counter(), time.process_time()
    with memwell.open(store, secret_key=bytes(32)).sync as memory:
        report = memory.import_file(export)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(
        f"{Path(export).stat().st_size / 1e6:5.0f} MB: {report.created:,} created, {report.unchanged:,} unchanged,"
        f" {report.failed} failed; peak {peak / 1e6:.0f} MB; {time.process_time() - cpu:.0f} s of CPU,"
        f" {time.perf_counter() - started:.0f} s in all; store {Path(store).stat().st_size / 1e6:.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--tool-kilobytes", type=int, default=0)
    parser.add_argument("--folder")
    parser.add_argument("--into", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.into:
        measure(arguments.data, arguments.into)
        return
    for megabytes in (arguments.megabytes / 10, arguments.megabytes):
        with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
            export = Path(folder, "conversations.json")
            generate(arguments.data, export, megabytes * 1e6, arguments.tool_kilobytes * 1000)
            for _ in ("first import", "second import"):
                subprocess.run([sys.executable, __file__, export, "--into", Path(folder, "store.db")], check=True)


if __name__ == "__main__":
    main()
