"""A text that is little more than a value, under a title, key or question that says what the value is."""

import re
from collections.abc import Iterable

from memwell_plugs.secrets import _values as values
from memwell_plugs.secrets import _words as words
from memwell_plugs.secrets._assignments import is_unmistakable, trim
from memwell_plugs.secrets._names import find_names
from memwell_plugs.secrets._spans import Span

_ANSWER = re.compile(
    r"\s{0,8}(?:(?:sure|ok|okay|yes|yeah|yep|here|here you go|here it is|it['’]?s|it is|try|use)[,:.!]? ){0,3}"
    r"""["'`]?([^\s"'`]{4,512})["'`]?(?:[.,]? (?:thanks|thx|i think))?\.?\s{0,8}""",
    re.IGNORECASE,
)
_LONGEST_HEADING = 256


def find_answer(text: str, headings: Iterable[str | None]) -> Span | None:
    answer = _ANSWER.fullmatch(text)
    if answer is None:
        return None
    value = trim(answer[1])
    for heading in (heading[-_LONGEST_HEADING:] for heading in headings if heading):
        for name in find_names(heading):
            # A "password reset ticket" is not a password.
            if words.OTHER_THINGS.isdisjoint(values.pieces(heading[name.end :])[:1]) and is_unmistakable(value, name):
                return Span(answer.start(1), answer.start(1) + len(value), name.label)
    return None
