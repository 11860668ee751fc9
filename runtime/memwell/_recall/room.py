"""How many of the ranked hits a packet has room for, so that the rest need not be read."""

from memwell._models.moment import MomentBody
from memwell._models.records import Record
from memwell._recall.lines import sketch
from memwell._recall.packing import BYTES_A_TOKEN, QUESTION_LENGTH
from memwell._recall.reranking import RERANKED

_LINE = 35
"""The least that a line's id, date and speaker take."""
_SPARE = 1.05
"""Some hits beyond the budget are read, since a short one may fit where a long one does not."""


class Room:
    """It never overrates a hit's size, so a packet is not left short."""

    def __init__(self, max_tokens: int) -> None:
        self._size = max_tokens * BYTES_A_TOKEN * _SPARE
        self._longest = max_tokens * BYTES_A_TOKEN // 4
        self._taken = self._hits = 0
        self._counted: set[bytes | str] = set()

    @property
    def wanted(self) -> int:
        """How many more hits to read before asking again."""
        if not self._taken:
            return RERANKED
        return 0 if self._taken >= self._size else int((self._size - self._taken) * self._hits / self._taken) + 1

    def take(self, hit: Record[MomentBody], chunk: int, question: Record[MomentBody] | None) -> None:
        """A look-alike takes no room, and one that is very long may be passed over."""
        self._hits += 1
        text = hit.body.chunk(chunk)
        if (letters := sketch(text)) in self._counted or hit.id in self._counted or len(text) > self._longest:
            return
        self._counted.update((letters, hit.id))
        self._taken += _LINE + len(text)
        if question is not None and question.id not in self._counted:
            self._counted.add(question.id)
            self._taken += _LINE + min(len(question.body.text), QUESTION_LENGTH)
