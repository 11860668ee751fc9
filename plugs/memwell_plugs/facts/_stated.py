"""Facts that arrive already in three parts, from a caller, a plug or an adapter."""

from dataclasses import replace

from memwell.intake import Draft, ProposedFact
from memwell_plugs._phones import find_phones
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._phrases import Phrase, phrase, stems
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._values import Value

_READERS = {"phone": values.phone, "place": values.place, "name": values.name, "person": values.name}


def comparable(fact: ProposedFact, draft: Draft) -> ProposedFact:
    """The fact with the forms in which extracted facts are compared, and with `Settings.phones` applied.

    It is returned as it is if it has them already.
    """
    if fact.topic:
        return fact
    attribute = fact.attribute.replace("_", " ").split()
    named = phrase(["my", *attribute], "someone", "")
    is_plain = named is not None and not named.of and not named.added and not named.renewed
    about = Phrase(fact.subject.removeprefix("the "), named.words if named and is_plain else tuple(attribute))
    reading = Reading(draft, "")
    reading.state(about, "", _value(fact.value, about.expects))
    if not reading.facts:
        return fact
    read = reading.facts[0]
    if fact.comparable:
        return replace(fact, topic=read.topic, details=read.details)
    return replace(
        fact,
        value=read.value if read.private else fact.value,
        comparable=read.comparable,
        private=read.private,
        topic=read.topic,
        details=read.details,
    )


def attribute_key(attribute: str) -> str:
    """The same for all names of an attribute: "e-mail address" and "email", "location" and "residence"."""
    named = phrase(["my", *attribute.replace("_", " ").split()], "someone", "")
    return " ".join(sorted(stems(" ".join((*named.words, *named.of)) if named else attribute)))


def _value(text: str, expects: str) -> Value:
    text = " ".join(text.split())
    reader = _READERS.get(expects, values.typed)
    value = (values.sealed(text) or reader(text) or values.typed(text)) if text else None
    if value is not None and not value.tail:
        return value
    if expects == "phone" or find_phones(text):
        return Value(text, "phone", "".join(filter(str.isalnum, text)))
    known = lexicon.STATUSES.get(text.lower()) if expects == "status" else None
    return Value(text, "", (known[1] if known else text.lower()).replace(" ", "_").replace("-", "_"))
