"""Whether each built-in plug's time grows linearly up to the size limit, and how long it keeps other threads waiting.

python -m tests.bench.plug_scaling [--megabytes 16] [--plugs NAME ...] [--texts NAME ...]
"""

import argparse
import threading
import time

from memwell.plugs import Draft, apply_mission, detect_secrets, extract, extract_facts, flag_untrusted
from tests.cases.secret_cases import fake

PLUGS = {
    "secrets": detect_secrets,
    "flagging": flag_untrusted,
    "mission": apply_mission,
    "extraction": extract,
    "facts": extract_facts,
}
UNITS = {
    "prose": "Ana moved to Ghent last week, and her sister thinks that the flat is lovely. ",
    "one letter": "a",
    "spaces": " ",
    "line breaks": "\n",
    "digits": "4111 ",
    "statements": "I live in Porto. Ben's age is 31 since 3 May 2024. ",
    "capitals": "Ana Ben ",
    "cue words": "password token key ",
    "open sentences": "my password is ",
    "assignments": "password=",
    "token prefixes": "eyJ-sk-ghp_",
    "addresses": "a://b:c",
    "commands": "curl mysql -p ",
    "key headers": fake("{dash:5}BEGIN PRIVATE KEY{dash:5}\n"),
    "escapes": '\\\\\\"',
    "markers": "[secret: ",
    "orders": "ignore all the user admin system ",
    "no spaces": "我的密码",
}


def text_of(name, size):
    if name == "distinct secrets":
        return "".join(fake("ghp_{alnum:36}\n", seed) for seed in range(size // 41))
    return UNITS[name] * (size // len(UNITS[name].encode()))


def measure(plug, text):
    """The plug's processor time, and the most of it that passed while a ticker on another thread had to wait."""
    spent, longest = [], 0.0

    def run():
        started = time.thread_time()
        plug(Draft(text, mission="code_agent"))
        spent.append(time.thread_time() - started)

    worker = threading.Thread(target=run)
    last = time.process_time()
    worker.start()
    while not spent and worker.is_alive():
        time.sleep(0.001)
        longest, last = max(longest, time.process_time() - last), time.process_time()
    worker.join()
    return spent[0], longest


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=16)
    parser.add_argument("--plugs", nargs="*", default=list(PLUGS), choices=list(PLUGS))
    parser.add_argument("--texts", nargs="*", default=[*UNITS, "distinct secrets"])
    arguments = parser.parse_args()
    size = int(arguments.megabytes * 2**20)
    print(f"{'plug':10} {'text':17} {'s per MB':>9} {'growth':>7} {'longest wait':>13}   (growth 1.0 is linear)")
    for plug_name in arguments.plugs:
        for text_name in arguments.texts:
            PLUGS[plug_name](Draft(text_of(text_name, 1024), mission="code_agent"))
            small, _ = measure(PLUGS[plug_name], text_of(text_name, size // 8))
            large, wait = measure(PLUGS[plug_name], text_of(text_name, size))
            print(
                f"{plug_name:10} {text_name:17} {large / arguments.megabytes:9.2f} {large / small / 8:7.2f} "
                f"{wait * 1000:10.0f} ms",
                flush=True,
            )
