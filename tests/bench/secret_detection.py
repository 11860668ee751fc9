"""Secrets caught and false alarms, beside detect-secrets; and what the plugs do to real conversations.

python -m tests.bench.secret_detection CASES.jsonl [...] [--conversations FILE.jsonl.gz ...]
"""

import argparse
import tempfile
import time
from pathlib import Path

from memwell.intake import Draft
from memwell_plugs.flagging import flag_untrusted
from memwell_plugs.secrets import detect_secrets
from tests.bench.corpora import real_turns
from tests.cases.secret_cases import load


def memwell_verdict(case):
    """A secret counts as caught only if no six characters of it in a row are left."""
    draft = detect_secrets(Draft(case.text))
    if case.secret is None:
        return bool(draft.secrets)
    around = case.text.replace(case.secret, "\0")
    parts = (case.secret[start : start + 6] for start in range(max(1, len(case.secret) - 5)))
    return bool(draft.secrets) and not any(part in draft.text and part not in around for part in parts)


def peer_verdict(case, folder):
    """Kinder to the peer: any finding in the text counts as caught. It runs its defaults, without network checks."""
    from detect_secrets.core.scan import scan_file

    path = Path(folder, "case.txt")
    path.write_text(case.text, encoding="utf-8")
    return any(True for _ in scan_file(str(path)))


def report(name, cases, verdict):
    started = time.process_time()
    verdicts = [verdict(case) for case in cases]
    each = (time.process_time() - started) / len(cases) * 1e6
    caught = [found for case, found in zip(cases, verdicts, strict=True) if case.secret]
    alarms = [found for case, found in zip(cases, verdicts, strict=True) if not case.secret]
    print(
        f"  {name:15} caught {sum(caught) / max(1, len(caught)):6.1%} of {len(caught)}, "
        f"false alarms {sum(alarms) / max(1, len(alarms)):5.1%} of {len(alarms)}, {each:,.0f} µs a case"
    )


def compare(path, seeds):
    from detect_secrets.settings import default_settings

    cases = [case for seed in range(seeds) for case in load(path, seed)]
    print(Path(path).name)
    report("memwell", cases, memwell_verdict)
    with default_settings() as settings, tempfile.TemporaryDirectory() as folder:
        settings.disable_filters("detect_secrets.filters.common.is_ignored_due_to_verification_policies")
        report("detect-secrets", cases, lambda case: peer_verdict(case, folder))


def conversations(path):
    drafts = [Draft(turn["text"]) for turn in real_turns(path)]
    print(f"{Path(path).name}: {len(drafts)} turns of {sum(len(d.text) for d in drafts) / len(drafts):.0f} characters")
    for plug in (detect_secrets, flag_untrusted):
        started = time.process_time()
        changed = sum(plug(draft) is not draft for draft in drafts)
        each = (time.process_time() - started) / len(drafts) * 1e6
        print(f"  {plug.__name__:15} changed {changed} ({changed / len(drafts):.2%}), {each:,.0f} µs a turn")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--conversations", nargs="*", default=[])
    parser.add_argument("--seeds", type=int, default=10, help="how many times each template is filled in")
    arguments = parser.parse_args()
    for file in arguments.cases:
        compare(file, arguments.seeds)
    for file in arguments.conversations:
        conversations(file)
