"""Reading a message sentence by sentence, keeping track of whose words they are."""

from dataclasses import replace
from itertools import islice

from memwell.intake import Draft, ProposedFact
from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts._pieces import read_piece
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._sentences import BLANK, Piece, Sentence, sentences

MAX_FACTS = 64
MAX_SENTENCES = 5000
MAX_CHARS = 500_000
"""One pass of a pattern over this many characters holds the interpreter for a few tens of milliseconds."""
_MAX_CLAUSE_CHARS = 300
_BARE_REMARK_CHARS = 30
_LEAD_IN_CHARS = 100


def read(draft: Draft, speaker: str) -> list[ProposedFact]:
    reading = Reading(draft, speaker)
    lead_ins: list[str] = []  # they matter only if something that follows them is read
    for sentence in islice(sentences(draft.text[:MAX_CHARS]), MAX_SENTENCES):
        before = len(reading.facts)
        reading.earlier, reading.sentence = reading.sentence, sentence.text
        reading.leftover |= not sentence.whole
        if sentence.pieces:
            if any(map(_forwards, lead_ins)):
                reading.speaker = ""
            lead_ins.clear()
            _read_sentence(reading, sentence)
        elif not grammar.STAGING.isdisjoint(sentence.text[:40].lower().split()[:3]):
            break
        if len(reading.facts) == before and len(sentence.text) < _LEAD_IN_CHARS:
            lead_ins.append(sentence.text)
        if reading.facts and grammar.DISOWNED.search(sentence.text):
            # "Just kidding" takes back its own sentence, or the clause before if it stands alone.
            disowned = reading.facts[-1].span if len(sentence.text) < _BARE_REMARK_CHARS else None
            reading.facts[:] = [fact for fact in reading.facts[:before] if fact.span != disowned]
            reading.leftover = True
        if len(reading.facts) >= MAX_FACTS:
            reading.leftover = True
            break
    reading.leftover |= len(draft.text) > MAX_CHARS
    if reading.facts and speaker:
        _drop_staged(reading)
    facts = {_slot(fact): fact for fact in reading.facts[:MAX_FACTS]}.values()
    return [*facts] if reading.leftover else [replace(fact, exhaustive=True) for fact in facts]


def _forwards(sentence: str) -> bool:
    hinted = any(map(sentence.lower().__contains__, grammar.FORWARDING_SIGNS))
    return hinted and grammar.FORWARDING.search(sentence) is not None


def _drop_staged(reading: Reading) -> None:
    """This is looked for last, so that a message with no facts does not pay for it."""
    end = max(fact.span[1] if fact.span else 0 for fact in reading.facts)
    if staged := grammar.STAGED.search(reading.draft.text[:end].replace("’", "'")):
        reading.facts[:] = [fact for fact in reading.facts if fact.span and fact.span[1] <= staged.start()]
        reading.leftover = True


def _slot(fact: ProposedFact) -> tuple[object, ...]:
    """Of two changes that one message makes to a fact, only the last counts."""
    separate = fact.many or fact.retracted or not fact.changed
    return fact.topic, fact.details, fact.retracted, fact.comparable if separate else ""


def _read_sentence(reading: Reading, sentence: Sentence) -> None:
    reading.setting, reading.subject = (), reading.me
    pieces, at = sentence.pieces, 0
    while at < len(pieces):
        piece, before = pieces[at], reading.facts[-1:]
        following = pieces[at + 1] if at + 1 < len(pieces) else None
        reading.span, reading.opens_sentence = piece.span, at == 0
        readable = len(piece.text) <= _MAX_CLAUSE_CHARS and BLANK not in piece.text
        at += read_piece(reading, piece, following) if readable else 1
        if reading.facts[-1:] != before:
            continue
        words = piece.text.lower().split()
        reading.leftover |= not grammar.PLEASANTRIES.issuperset(words)
        if not grammar.REPORTING.isdisjoint(words) and _introduces_speech(words, following):
            # After "Bao wrote:", "I" is Bao to the end of the message.
            reading.speaker = ""
            return
        if following and following.before == ":" and _sounds_spoken(following):
            if reading.opens_sentence and piece.text.istitle() and len(words) == 1 and words[0] not in grammar.HEADINGS:
                reading.speaker = piece.text
            elif not grammar.CITATIONS.isdisjoint(words):
                reading.speaker = ""


def _sounds_spoken(piece: Piece) -> bool:
    said = piece.text.lower()
    greets = not grammar.GREETINGS.isdisjoint(f"{piece.opener} {said}".split()[:1])
    return greets or said.startswith(("i ", "i'", "my ", "we ", "this is ", "it's "))


def _introduces_speech(words: list[str], following: Piece | None) -> bool:
    if following is None:
        return words[-1].endswith(":")
    return following.before == ":" or (words[-1] in grammar.REPORTING and not following.opener)
