"""Words that occur nowhere but where a test puts them."""

import subprocess
import sys

_SCAN = """
import re, sys
print(*{word.decode() for file in sys.argv[1:] for word in re.findall(rb"zq[0-9]+xj", open(file, "rb").read().lower())})
"""


def marker(number):
    return f"zq{number}xj"


def markers_on_disk(path):
    """Those in any byte of a SQLite store. Another process reads it, so that this one keeps its locks."""
    files = [str(file) for file in path.parent.glob(path.name + "*")]
    return set(subprocess.check_output([sys.executable, "-ISc", _SCAN, *files], text=True).split())
