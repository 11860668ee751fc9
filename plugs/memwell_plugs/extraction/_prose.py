"""Telling a text's prose from its code, links and markers."""

import re
from collections.abc import Iterable

from memwell.intake import code_spans

BLANK = "~"

_NOT_PROSE = re.compile(r"\[secret: [^\]\n]{0,200}\]|`[^`\n]{1,200}`|https?://[^\s)>\]]+")


def prose_of(text: str) -> str:
    """`text` with all that is not prose blanked out, so that offsets still hold."""
    text = blanked(text, code_spans(text))
    if "`" in text or "[secret: " in text or "://" in text:
        text = _NOT_PROSE.sub(lambda match: BLANK * len(match[0]), text)
    return text


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """`text` without the ordered `spans`. One that ends a line still does."""
    parts: list[str] = []
    done = 0
    for start, end in spans:
        if start >= done:
            parts += (text[done:start], BLANK * (end - start - 1), "\n" if text[end - 1] == "\n" else BLANK)
            done = end
    return "".join(parts) + text[done:]
