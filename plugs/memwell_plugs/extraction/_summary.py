"""An extractive summary: the few sentences that best cover a text's recurring words."""

import math
import re
from collections import Counter

from memwell.intake import sentence_spans
from memwell_plugs.extraction._lexicon import FUNCTION_WORDS
from memwell_plugs.extraction._prose import BLANK

_SENTENCES = 3
_SENTENCE_CHARS = range(30, 301)
_LEAD_BONUS = 1.3
# Text without spaces is counted by the character.
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]{3,}")
_LIST_MARK = re.compile(r"(?:[-*+>]|\d{1,2}[.)]) +")


def summarise(text: str, prose: str) -> str | None:
    """Up to three of `text`'s own sentences, in order; `None` if it has too few to choose from."""
    sentences: list[tuple[int, int, frozenset[str]]] = []
    for start, end in sentence_spans(prose):
        if end - start in _SENTENCE_CHARS and prose[start] not in "#|" + BLANK and prose[end - 1] not in ":?*":
            sentences.append((start, end, frozenset(_WORD.findall(prose[start:end].lower())) - FUNCTION_WORDS))
    if len(sentences) <= _SENTENCES:
        return None
    counts = Counter(word for _, _, words in sentences for word in words)
    weights = {word: math.log(count) + 0.1 for word, count in counts.items()}

    def score(index: int) -> float:
        words = sentences[index][2]
        # fsum does not depend on a set's order, so every process picks the same sentences.
        return math.fsum(map(weights.__getitem__, words)) / math.sqrt(len(words) + 4) * (1 if index else _LEAD_BONUS)

    chosen: list[int] = []
    for _ in range(_SENTENCES):
        best = max(range(len(sentences)), key=score)
        if not score(best):
            break
        chosen.append(best)
        weights.update(dict.fromkeys(sentences[best][2], 0.0))
    lines = (text[sentences[index][0] : sentences[index][1]] for index in sorted(chosen))
    return " ".join(line[mark.end() :] if (mark := _LIST_MARK.match(line)) else line for line in lines) or None
