"""Whom and what a clause is about when it uses a pronoun, or names no subject at all."""

import re

from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._clauses import Clause
from memwell_plugs.facts._phrases import Phrase
from memwell_plugs.facts._reading import Reading

_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)?")
_THIRD_PERSON = grammar.words("he she his her they their")
_SOMEONE_ELSE = grammar.words("he she he's she's his her")
_AGENTLESS_SENSES = grammar.words("change move reschedule upgrade hand rename finish mark turn promote")
_PERSONAL_ATTRIBUTES = grammar.words("email phone age birthday residence name")
_CONTACT_ATTRIBUTES = grammar.words("number email phone address")
_FIRST_PERSON = grammar.words("i we i'm im i've ive we've we're")


def subject_of(reading: Reading, clause: Clause) -> Phrase | None:
    """The clause's subject, which becomes what later pronouns mean."""
    subject = _named(reading, clause) if clause.subject else _elided(reading, clause)
    if subject is None:
        return None
    reading.subject = subject
    if subject.words and subject.person and not subject.expects:
        reading.other = subject.person
    if subject.words and subject.head not in lexicon.RELATIVES:
        reading.focus = subject
    return subject


def _elided(reading: Reading, clause: Clause) -> Phrase | None:
    """The subject of the clause before; or "I", which chat leaves out, if the verb can be mine."""
    subject = reading.subject
    is_mine = subject is not None and not subject.words and subject.owner == reading.speaker
    third_person = clause.verb.endswith("s") or not clause.adverbs.isdisjoint(("is", "has"))
    if subject is None and reading.opens_sentence and clause.sense in _AGENTLESS_SENSES:
        return Phrase()
    return None if is_mine and (third_person or _is_news_of_another(reading)) else subject


def _is_news_of_another(reading: Reading) -> bool:
    """After "Ran into Bo.", the subject that "Moved to Graz." leaves out may well be Bo."""
    said = reading.sentence.lower().replace(",", " ").split()
    if not reading.earlier or not _FIRST_PERSON.isdisjoint(said):
        return False
    if grammar.CATCHING_UP.search(reading.earlier):
        return True
    mentioned = _NAME.search(reading.earlier) or not lexicon.RELATIVES.isdisjoint(reading.earlier.lower().split())
    return bool(mentioned) and not _SOMEONE_ELSE.isdisjoint(said)


def _named(reading: Reading, clause: Clause) -> Phrase | None:
    words = grammar.PRESENTLY.sub("", " ".join(clause.subject)).split()
    first = words[0].lower()
    if first in _THIRD_PERSON and not reading.other:
        reading.other = _only_person_mentioned(reading, words[0])
    if len(words) > 3 and words[-3] == "and":
        words = words[:-3]
    found = reading.phrase(words)
    if found is None:
        # Who moved the deadline does not matter.
        agentless = len(words) == 1 and first in ("i", "we", "they") and clause.sense in _AGENTLESS_SENSES
        return Phrase() if agentless else None
    if found.bare and len(found.words) == 2 and found.head in _PERSONAL_ATTRIBUTES and found.words[0].istitle():
        return reading.phrase([f"{found.words[0]}'s", found.words[1]])  # "Alice email is …"
    if found.bare and found.renewed and len(found.words) == 1 and found.head in _CONTACT_ATTRIBUTES:
        return reading.phrase(["my", *words])  # "new number is …"
    return found


def _only_person_mentioned(reading: Reading, pronoun: str) -> str:
    before = f"{reading.earlier} {reading.sentence.partition(f'{pronoun} ')[0]}"
    names = {name for name in _NAME.findall(before) if not values.date(name)}
    names = names or {word for word in before.lower().split() if lexicon.ATTRIBUTES.get(word) == "person"}
    return names.pop() if len(names) == 1 else ""


def name_before(reading: Reading, text: str) -> str | None:
    """The name that a relative clause follows."""
    before = reading.sentence.partition(f", {text}")[0].strip()
    names = _NAME.findall(f"a {before[-40:]}")
    return names[-1] if names and before.endswith(names[-1]) else None


def note_unread(reading: Reading, text: str) -> None:
    """A piece that states nothing still decides who "and moved to Oslo" is about, and what "it" is."""
    first, _, rest = text.partition(" ")
    lower = first.lower()
    if lower in _FIRST_PERSON:
        reading.subject = reading.me
    elif lower in _THIRD_PERSON or lower in grammar.DETERMINERS:
        reading.subject = reading.phrase(first) if lower in ("he", "she") else None
    elif first.istitle() and not lower.endswith(("ed", "ing")) and lower not in grammar.FUNCTION_WORDS:
        verb = rest.partition(" ")[0]
        named = reading.phrase(first) if not verb or verb.endswith(("ed", "s")) or verb in grammar.AUXILIARIES else None
        if lower not in grammar.PLEASANTRIES and lower not in grammar.HEADINGS and lower not in lexicon.JUDGEMENTS:
            reading.subject = named if named and named.person else None
    if " about " in text or lower in ("re", "regarding", "about"):
        mentioned = reading.phrase(text.rpartition(" about ")[2] if " about " in text else rest)
        reading.focus = mentioned if mentioned and mentioned.expects else reading.focus
    elif lower in ("my", "the", "our") or " came " in text:
        reading.focus = reading.phrase(text.partition(" came ")[0]) or reading.focus
