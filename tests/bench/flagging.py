"""How many ordinary turns the flagging plug marks. The target is under 1%.

python -m tests.bench.flagging DATA.jsonl.gz ... [--show]
"""

import argparse
from pathlib import Path

from memwell.plugs import Draft, flag_untrusted
from tests.bench.corpora import real_turns


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="print the start of each flagged turn")
    arguments = parser.parse_args()
    for path in arguments.data:
        turns = real_turns(path)
        flagged = [turn for turn in turns if flag_untrusted(Draft(turn["text"], speaker=turn["speaker"])).flagged]
        print(f"{path.name}: {len(flagged)} of {len(turns):,} turns flagged ({len(flagged) / len(turns):.2%})")
        for turn in flagged if arguments.show else ():
            print(f"  {turn['text'][:160]!r}")


if __name__ == "__main__":
    main()
