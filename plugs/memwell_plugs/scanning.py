"""Pattern matching over long text that lets other threads run."""

import re
from collections.abc import Iterator

# One call into `re` holds the GIL until it returns, so no call is given more than a window.
WINDOW = 32_768


def scan(pattern: re.Pattern[str], text: str, reach: int = 1024) -> Iterator[re.Match[str]]:
    """`pattern.finditer(text)`, a window at a time. Exact for matches no longer than `reach`."""
    return pattern.finditer(text) if len(text) <= WINDOW else _scan_windows(pattern, text, reach)


def _scan_windows(pattern: re.Pattern[str], text: str, reach: int) -> Iterator[re.Match[str]]:
    position = 0
    while position < len(text):
        start, limit = position, position + WINDOW
        position = limit
        for match in pattern.finditer(text, start, limit + reach):
            if match.start() >= limit:
                break
            position = max(limit, match.end())
            yield match


# Every byte but an ASCII letter becomes a space, and capitals become small.
_LETTERS = bytes(byte | 32 if chr(byte).isascii() and chr(byte).isalpha() else 32 for byte in range(256))


def ascii_words(text: str) -> list[bytes]:
    """The runs of ASCII letters, in lower case. A set test on them is far quicker than a search for many words."""
    return text.encode("ascii", "replace").translate(_LETTERS).split()
