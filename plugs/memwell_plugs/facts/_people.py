"""What is said of people: where they live and work, their age, role and tastes."""

import re
from dataclasses import replace

from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._assignments import qualifies
from memwell_plugs.facts._phrases import Phrase, stems
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._values import Value

_DWELLING = re.compile(
    r"(?:an?|my|our|the) (?:\w+ ){0,2}(?:apartment|flat|house|place|condo|studio|home|town|village) (?=in |on |at )",
    re.I,
)
_PART_OF_THE_TIME = re.compile(
    r"\b(?:on|during|in|at) (?:the )?(?:\w+days|weekends?|summers?|winters?|evenings?|side|week)\b"
    r"|\bpart[- ]time|\bthis (?:week|weekend)\b|\btoday\b",
    re.I,
)
_CALLED = re.compile(r"^an? (?:\w+ ){1,3}(?:called|named) ", re.I)
_AS_ROLE = re.compile(r"\bas (.+)", re.I)
_AT_EMPLOYER = re.compile(r"\b(?:at|for|with) (.+)", re.I)
_AGE = re.compile(
    r"(?:an? )?(\d{1,3}|[a-z]+(?:[- ][a-z]+)??)(?P<unit>[- ]?(?:years?|yrs?)[- ]old| years| ?y/?o)?(?: (?P<tail>.*))?$",
    re.I,
)
_AGE_TAIL = re.compile(r"(?:today|this \w+|(?:on|in|last) \w+(?: \d+\w*)?|not \d+)?$", re.I)
_RATHER = re.compile(r"(?:over|to|instead of|rather than) (.+)", re.I)
_OLDEST = 120
ANY = Value("", "", "")


def resides(reading: Reading, who: Phrase, text: str, *, retracted: bool = False) -> bool:
    """`text` starts at the place, or at a preposition before it."""
    text = _CALLED.sub("", _without_link(text))
    if dwelling := _DWELLING.match(text):
        text = _without_link(text[dwelling.end() :])
    value = values.place(text)
    if value is not None and (
        value.tail.startswith("as ") or value.comparable.rpartition(" ")[2] in lexicon.ORGANISATIONS
    ):
        return reading.mood.changed and employed(reading, who, text, retracted=retracted)
    if value is None or _PART_OF_THE_TIME.search(
        value.tail.replace("today", "") if reading.mood.changed else value.tail
    ):
        return False
    reading.state(who, "residence", value, retracted=retracted)
    return True


def _without_link(text: str) -> str:
    first, _, rest = text.partition(" ")
    return rest if first.lower() in ("in", "at", "on", "to", "into") else text


def employed(reading: Reading, who: Phrase, text: str, *, retracted: bool = False, attribute: str = "employer") -> bool:
    text = _CALLED.sub("", text)
    value = values.name(text)
    if value is None and text.startswith(("the ", "a ")) and (plain := values.noun(text)):
        plain = replace(plain, kind=plain.comparable)
        value = plain if plain.comparable.rpartition("_")[2] in lexicon.ORGANISATIONS | lexicon.WORKPLACES else None
    if value is None or not values.names_a_place(value, brands=True) or value.comparable in lexicon.ROLES:
        return False
    if value.tail.startswith("for a") or _PART_OF_THE_TIME.search(
        value.tail.replace("today", "").replace("this week", "")
    ):
        return False
    if not retracted and grammar.NOT_STARTED.search(reading.sentence):
        return False
    reading.state(who, attribute, value, retracted=retracted)
    if not retracted and (role := _AS_ROLE.match(value.tail)) and (title := values.role(role[1])):
        reading.state(who, "role", title)
    return True


def holds_role(reading: Reading, who: Phrase, text: str, *, sure: bool = False, retracted: bool = False) -> bool:
    """As in "A nurse at Harbor Clinic", or "treasurer of the rowing club", which is a fact about the club."""
    value = values.role(text) or (values.word(text) if sure else None)
    if value is None:
        return False
    link, _, rest = value.tail.partition(" ")
    head = value.text.lower().rpartition(" ")[2]
    definite = not text.lower().startswith(("a ", "an "))
    if link == "of" and head in ("head", "director", "vp") and not rest.lower().startswith(("the ", "our ")):
        if field := values.noun(rest):
            value = Value(f"{value.text} of {field.text}", "", f"{value.comparable}_{field.comparable}", field.tail)
            link, _, rest = value.tail.partition(" ")
    elif (
        definite
        and head in lexicon.OFFICES
        and (link in ("of", "for", "on") or text.lower().startswith(("the ", "our ")))
    ):
        of = reading.phrase(rest) if link in ("of", "for", "on") else None
        if of or not link:
            title = value.text.lower().removeprefix("new ")
            office = Phrase(of.owner if of else "", tuple(title.split()), (*of.of, *of.words) if of else ())
            reading.state(
                office, "", Value(who.person or who.text, "", (who.person or who.text).lower()), retracted=retracted
            )
            if of or (len(title.split()) == 1 and title not in ("ceo", "cto", "cfo", "coo")):
                return True
    if link not in ("", "at", "for", "with", "in", "on", "from", "by", "after", "this", "today"):
        return False
    employer = link in ("at", "for", "with")
    if not reading.negated or not employer:
        # People hold several roles; only a changed one, or the same trade at another grade, replaces one.
        reading.state(who, "role", value if sure else replace(value, kind=head), retracted=retracted)
    if employer:
        employed(reading, who, rest, retracted=retracted)
    return True


def works(reading: Reading, who: Phrase, text: str, *, retracted: bool = False) -> bool:
    link, _, rest = text.partition(" ")
    if link.lower() in ("at", "for"):
        return employed(reading, who, rest, retracted=retracted)
    if link.lower() == "as":
        return holds_role(reading, who, rest, sure=True, retracted=retracted)
    return False


def new_job(reading: Reading, who: Phrase, text: str) -> bool:
    """`text` follows "a new job"."""
    if text.lower().startswith("as "):
        return holds_role(reading, who, text[3:], sure=True)
    found = _AT_EMPLOYER.match(text)
    return bool(found) and employed(reading, who, found[1] if found else "")


def aged(reading: Reading, who: Phrase, text: str) -> bool:
    if (
        (infant := values.amount(text))
        and infant.kind == "duration"
        and (infant.tail == "old" or (not infant.tail and "month" in infant.text and reading.mood.changed))
        and "year" not in infant.text
        and "yr" not in infant.text
    ):
        reading.state(who, "age", Value(infant.text, "", infant.comparable))
        return True
    match = _AGE.match(text)
    number = values.amount(match[1]) if match else None
    if match is None or number is None or number.tail or not 0 < float(number.comparable) <= _OLDEST:
        return False
    tail = match["tail"] or ""
    if tail.lower() in lexicon.NUMBERS and not match["unit"]:
        return aged(reading, who, f"{match[1]}-{tail}") if "-" not in match[1] else False
    if not _AGE_TAIL.match(tail) and "old" not in (match["unit"] or ""):
        return False
    if "last year" in reading.sentence or (
        tail.lower().startswith("in ") and not (reading.mood.changed and values.date(tail[3:]))
    ):
        return False
    reading.state(who, "age", Value(number.comparable, "", number.comparable))
    if text.lower().startswith(("a ", "an ")):
        holds_role(reading, who, f"a {tail}")
    return True


def taste(reading: Reading, who: Phrase, sense: str, attribute: str, text: str, *, retracted: bool = False) -> bool:
    """A liking, a dislike, a habit or a choice."""
    text = re.sub(
        r"^(?:to (?:use|have|get|drink|eat|be contacted (?:by|via))|using|drinking|eating|playing|having"
        r"|getting|watching|listening to) ",
        "",
        text,
    )
    value = values.noun(text.removeprefix("my ") if retracted or reading.negated else text)
    if (
        value is None
        or value.text.lower() in lexicon.VAGUE_NOUNS
        or (value.text in lexicon.JUDGEMENTS and sense != "prefer")
    ):
        return False
    if (
        text.lower().startswith(("the ", "a ", "an "))
        and value.text.islower()
        and sense != "prefer"
        and attribute != "drives"
    ):
        return False
    rather = _RATHER.match(value.tail) if sense == "prefer" or value.tail.startswith(("instead", "rather")) else None
    qualifier = "" if rather or value.tail.startswith("in my ") else qualifies(reading, value)
    if qualifier is None or (value.tail.startswith(("to ", "with ", "as ", "today", "this")) and not rather):
        return False
    if reading.negated and value.tail.startswith(("after ", "until ", "from ", "by ")):
        return False
    words = stems(value.text)
    # "For scripting" already says what the choice is among.
    choice = (
        "purpose"
        if sense == "prefer" and qualifier.startswith("for ")
        else _choice(attribute, value.text.lower().split(), sense)
    )
    retracted |= reading.negated
    if retracted or not choice:
        verdict = Value(
            value.text, "habit" if sense == "use" else "", "no" if sense == "dislike" else "yes", value.tail
        )
        reading.state(
            who, attribute, verdict, qualifier=qualifier, retracted=retracted, topic=f"taste {' '.join(words)}"
        )
    if retracted and sense == "dislike":
        return True
    if retracted or sense == "dislike":
        choice = _choice(attribute, value.text.lower().split(), "prefer")
    if choice:
        comparable = "_".join(word for word in words if word not in lexicon.REPLY_WORDS)
        # Two things of one sort can both be used; only a preference among them, or a change, makes it a choice.
        kind = "" if sense == "prefer" and choice != "other" else comparable
        chosen = Value(value.text, kind, comparable, value.tail)
        gone = retracted or sense == "dislike"
        reading.state(who, attribute, chosen, qualifier=qualifier, retracted=gone, topic=f"choice {choice}")
    if (
        rather
        and not retracted
        and sense != "dislike"
        and (passed_over := values.noun(rather[1]))
        and (choice != _choice(attribute, passed_over.text.lower().split(), sense) or sense != "prefer")
    ):
        taste(reading, who, sense, attribute, passed_over.text, retracted=True)
    return True


def _choice(attribute: str, words: list[str], sense: str) -> str:
    """The sort of thing among which the words choose one, if any."""
    if sense not in ("prefer", "use"):
        return ""
    if attribute == "drives":
        return "car"
    if words[-1] in ("mode", "theme", "milk"):
        return words[-1].replace("theme", "mode")
    known = next(filter(None, map(lexicon.CATEGORIES.get, words)), "")
    if known or sense == "use":
        return known
    return stems(words[-1])[0] if len(words) > 1 else "other"


def has_trait(reading: Reading, who: Phrase, text: str, *, retracted: bool = False) -> bool:
    """Married, vegan, on leave: one value of a small set."""
    known = values.status(text)
    if known is None or known[0] == "status":
        trait = values.noun(text, 2)
        if trait is None or trait.tail or trait.text.lower().rpartition(" ")[2] not in lexicon.TRAITS:
            return False
        reading.state(who, "is", trait, many=True, retracted=retracted)
        return True
    attribute, value = known
    if value.tail.startswith(("this ", "today")) and attribute == "diet":
        return False
    link, _, rest = value.tail.partition(" ")
    partner = values.name(rest, capitalised=True) if link == "to" else None
    if (
        value.tail
        and not partner
        and value.text.lower() != "back from"
        and not (link == "in" and values.date(rest))
        and link not in ("since", "until", "on", "this", "today", "from")
    ):
        return False
    reading.state(who, attribute, value, retracted=retracted)
    if partner and value.comparable == "married":
        reading.state(who, "spouse", partner, retracted=retracted)
    return True


def several(reading: Reading, who: Phrase, attribute: str, text: str) -> bool:
    """One more value of an attribute that has many: an allergy, a language."""
    value = values.noun(text, 3)
    if value is not None:
        reading.state(who, attribute, replace(value, comparable="_".join(stems(value.text))), many=True)
    return value is not None


def counts(reading: Reading, holder: Phrase, text: str) -> bool:
    """As in "Three replicas", "two kids"."""
    count = values.amount(text)
    things = values.noun(count.tail, 2) if count and count.kind == "number" else None
    if count is None or things is None or things.tail or not things.text.endswith(("s", "children", "people")):
        return False
    if things.text.lower() in lexicon.VAGUE_NOUNS or things.text.lower() in ("questions", "ideas", "options"):
        return False
    reading.state(holder, f"number of {things.text}", replace(count, tail=""), topic=f"{things.text} total")
    return True


def habit_verb(word: str) -> str:
    return grammar.THIRD_PERSON.get(word, "uses")
