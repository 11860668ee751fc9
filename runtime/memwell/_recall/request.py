"""Reading a query: its subject, and whom, when and what kind of answer it asks about."""

import re
from dataclasses import dataclass

from memwell._language.dates import find_dates
from memwell._language.words import plain, words
from memwell._recall import cues
from memwell._recall.corpus import Corpus
from memwell._recall.entries import Query
from memwell._recall.keys import STOP_CODES, code_of, codes_of, label_key
from memwell._recall.rows import ROLES
from memwell._recall.tables import Array

_LIGHT = codes_of(cues.LIGHT_WORDS)
_ASKS_WHEN = re.compile(cues.ASKS_WHEN)
_ASKS_AMOUNT = re.compile(cues.ASKS_AMOUNT)
_ASKS_ASSISTANT = re.compile(cues.ASKS_ASSISTANT)
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-Z]\w+|\b[A-Z]{2,}\b")
_READ = 2000
"""Characters read at each end of a long query."""


@dataclass(slots=True)
class Request:
    subject: list[int]
    """The keys of the terms that say what the query is about."""
    incidental: list[int]
    """The keys of its other terms: light words, speakers' names and the words of dates."""
    names: list[int]
    """Those of them that name a speaker."""
    spoken: list[Array]
    """For each name, the entries that its speaker said."""
    stops: int
    """The bitmap of the stop words that a text must have, should the query have no terms."""
    periods: list[tuple[float, float]]
    asks_when: bool
    asks_amount: bool
    asks_assistant: bool


def read(query: Query, corpus: Corpus) -> Request:
    text = query.text if len(query.text) <= 2 * _READ else f"{query.text[:_READ]}\n{query.text[-_READ:]}"
    lowered = text.lower()
    dates = find_dates(text, query.now, prefer="past")
    date_codes = {code_of(word) for date in dates for word in words(text[slice(*date.span)])}
    capitalised = words(" ".join(_CAPITALISED.findall(text)))
    request = Request(
        subject=[],
        incidental=[],
        names=[],
        spoken=[],
        stops=0,
        periods=[(date.start.timestamp(), date.end.timestamp()) for date in dates[:8]],
        asks_when=_ASKS_WHEN.search(lowered) is not None,
        asks_amount=_ASKS_AMOUNT.search(lowered) is not None,
        asks_assistant=_ASKS_ASSISTANT.search(lowered) is not None,
    )
    distinct = {code_of(word): plain(word) for word in words(text)}
    for code, word in distinct.items():
        is_stop, alone = code < STOP_CODES, len(distinct) == 1
        if is_stop and (not capitalised or word in capitalised):
            request.stops |= 1 << code
        may_be_name = alone or (word in capitalised if is_stop else word not in ROLES and code not in date_codes)
        if may_be_name and len(spoken := corpus.find(label_key("speaker", word)).rows):
            request.spoken.append(spoken)
            request.names.append(code)
        if not is_stop:
            incidental = code in _LIGHT or code in date_codes or code in request.names
            (request.incidental if incidental else request.subject).append(code)
    return request
