"""Giving a thing or an attribute a value: what "is", "changed to" and a colon have in common."""

import re
from collections.abc import Callable
from dataclasses import replace

from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._phrases import Phrase
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._values import Value

_LEADING = re.compile(
    r"(?:(?:set|scheduled|planned|slated|booked|configured|capped|limited|fixed|pinned|held|hosted|deployed|located"
    r"|stored|kept|built|running|back|down|up|happening) (?=to |for |at |on |in ))?(?:(?P<link>to|for|at|on|in|by) )?",
    re.I,
)
_QUALIFIER = re.compile(r"(?:for|in|on|at|during|per) (?:the |our |my )?[\w.#/-]+(?: [\w.#/-]+){0,2}$", re.I)
_IGNORED_TAIL = re.compile(
    r"(?:(?:instead of|rather than|not|from|after|because|due to|as|since|with|to|by|until|till|today|this|old|per|each"
    r"|an? (?:month|year|week|day|hour|night)|sharp|total|for now)\b.*)?$",
    re.I,
)
_READERS: dict[str, tuple[Callable[[str], Value | None], ...]] = {
    "email": (values.email,),
    "phone": (values.phone, values.sealed),
    "age": (values.amount,),
    "date": (values.date,),
    "time": (values.time, values.typed),
    "place": (values.street, values.region, values.room, values.place),
    "role": (values.role, values.word),
    "name": (values.name,),
    "word": (values.typed, values.word),
    "amount": (values.typed,),
}
_ATTRIBUTE_OF_KIND = {
    "email": "email", "phone": "phone", "date": "date", "weekday": "date", "period": "date", "time": "time",
    "version": "version", "region": "region", "room": "location", "street": "address",
}  # fmt: skip
_HOURS = 12


def assign(reading: Reading, target: Phrase, text: str, *, explicit: bool = False) -> None:
    """States that `target` is `text`. `explicit` means that the wording leaves no doubt that a value follows."""
    leading = _LEADING.match(text)
    assert leading is not None
    link, bare = (leading["link"] or "").lower(), text[leading.end() :]
    explicit |= "_" in target.head
    explicit |= leading.group().lower().startswith(("set ", "configured "))
    if target.head in lexicon.MANY_VALUED and target.owner:
        if not link and (value := values.name(text, capitalised=True)) and not value.tail:
            reading.state(target, "", value, many=True)
        return
    if target.expects and _attribute(reading, target, bare, link):
        return
    if not target.words or target.head in lexicon.RELATIVES or target.expects in ("email", "phone", "age"):
        return
    if not _thing(reading, target, text, bare, link, explicit) and not link:
        _unknown_attribute(reading, target, text, explicit)
    elif explicit and link == "to" and not reading.facts:
        _unknown_attribute(reading, target, bare, explicit)


def _attribute(reading: Reading, target: Phrase, text: str, link: str) -> bool:
    """A known attribute, with a value of the sort that it takes."""
    expects, value = target.expects, None
    if expects == "status":
        known = values.status(text) or values.status(f"{link} {text}")
        value = known[1] if known else values.word(text)
    elif expects == "word" and (release := values.release(text)) and release[0].lower() in lexicon.CATEGORIES:
        product = Value(release[0], "", release[0].lower())
        return state_value(reading, target, "", product) and state_version(reading, target, *release)
    elif expects == "version":
        if (release := values.release(text)) and (qualifier := qualifies(reading, release[1])) is not None:
            reading.state(target, "", release[1], qualifier=qualifier, optional=release[0])
        return release is not None
    elif expects == "person":
        value = None if link else person(reading, text, lower_case=target.head not in lexicon.RELATIVES)
    elif not link or link == "to" or expects in ("date", "time", "place") or text[:1].isdigit():
        value = next(filter(None, (read(text) for read in _READERS[expects])), None)
    if value is None:
        return False
    if expects == "date" and value.kind == "period" and target.head == "birthday":
        return True
    if expects == "date":
        state_date(reading, target, "", value)
        return True
    if expects == "age":
        value = replace(
            value, kind="", comparable=value.text.split()[0] if value.text[0].isdigit() else value.comparable
        )
    elif expects == "role":
        value = replace(value, tail="")
        target = replace(target, of=()) if target.owner else target
    elif expects == "word" and not target.owner and not value.kind and values.status(text):
        return False
    elif expects == "word" and not value.kind and target.owner and not {"favorite", "preferred"} & {*target.words}:
        # A lower-case word may only describe what a name identified: "my editor is Vim", "my editor is laggy".
        value = replace(value, kind="description" if value.text.islower() else "name")
    elif expects == "amount" and target.head == "number" and len(value.text) > 6:
        value = (values.phone(text) if value.kind == "phone" else None) or value
    if value.kind == "phone" and target.head == "number":
        target = replace(target, words=(*target.words[:-1], "phone"))
    elif value.kind == "email" and target.head == "address":
        target = replace(target, words=(*target.words[:-1], "email"))
    if (qualifier := "" if value.kind == "street" else qualifies(reading, value)) is not None:
        reading.state(target, "", value, qualifier=qualifier)
    return True


def _thing(reading: Reading, target: Phrase, text: str, bare: str, link: str, explicit: bool) -> bool:
    """A thing whose attribute goes unsaid, and shows in the value: a date, a version, a state."""
    value = values.typed(bare)
    if not link and not value and (release := values.release(bare)) and release[0].lower() in lexicon.CATEGORIES:
        return state_version(reading, target, *release)
    if link in ("on", "at", "to") and not (value and value.kind not in ("number", "code", "version", "duration")):
        release = values.release(bare)
        if release and (
            release[0]
            or ("." in release[1].text and (link != "to" or not explicit))
            or value is None
            or value.kind == "version"
        ):
            if release[0].lower() in lexicon.ATTRIBUTES:
                return state_value(reading, target, release[0].lower(), replace(release[1], text=release[1].comparable))
            return state_version(reading, target, *release)
    if value is None:
        known = values.status(text)
        if known is None and _is_identified(target) and text.isalpha() and text.endswith("ing"):
            known = "status", Value(text, text.lower(), text.lower())
        if known and known[0] == "status" and (known[1].text.lower() != "out" or _is_identified(target)):
            if known[1].comparable in ("up", "down", "enabled", "disabled") and known[1].tail.startswith("the"):
                return False
            return state_status(reading, target, known[1])
        if bare.lower() in lexicon.FREQUENCIES:
            return state_value(reading, target, "frequency", Value(bare, "", bare.lower()))
        if link == "in" and not target.person and (place := values.place(bare)) and place.text[0].isupper():
            return state_value(reading, target, "location", place)
        return False
    if value.kind == "number" and link == "at" and value.text.isdigit() and int(value.text) <= _HOURS:
        value = Value(value.text, "time", f"{int(value.text) % _HOURS}:0", value.tail)
    if value.kind == "number" and target.head in lexicon.CATEGORIES and (release := values.release(bare)):
        return state_version(reading, target, *release)
    attribute = _ATTRIBUTE_OF_KIND.get(value.kind, "")
    if attribute in ("date", "time"):
        state_date(reading, target, attribute, value)
    elif value.kind == "email" and target.head in ("address", "contact"):
        state_value(reading, replace(target, words=(*target.words[:-1], "email")), "", value)
    elif attribute or link not in ("in", "for", "by", "on"):
        state_value(reading, target, attribute, value)
    return True


def _is_identified(target: Phrase) -> bool:
    return any(map(str.isdigit, target.head))


def _unknown_attribute(reading: Reading, target: Phrase, text: str, explicit: bool) -> None:
    """Any "X's Y is Z". Without a proper name or a sign of change, Z may only describe Y, and so replaces nothing."""
    named = values.name(text.removeprefix("a ").removeprefix("an "), capitalised=True)
    value = named or (values.noun(text) if explicit else values.word(text))
    if value is None or value.tail or target.person:
        return
    if explicit or (value.text[0].isupper() and (target.owner or not target.bare)):
        reading.state(target, "", replace(value, comparable=value.comparable.replace(" ", "_")))
    elif target.owner not in ("", reading.speaker) or (reading.mood.changed and (target.of or not target.bare)):
        # "My car is filthy now" describes the car, so it must not replace "a Honda Civic".
        describes = bool(target.owner) and not text.startswith(("a ", "an ", "the "))
        reading.state(target, "", replace(value, kind=value.comparable), topic="described" if describes else None)


def state_value(reading: Reading, target: Phrase, attribute: str, value: Value) -> bool:
    if (qualifier := qualifies(reading, value)) is not None:
        reading.state(target, attribute, value, qualifier=qualifier)
    return True


def state_status(reading: Reading, target: Phrase, value: Value) -> bool:
    """As in "Enabled for admins" narrows the fact; "waiting on legal" only explains it."""
    if value.comparable in ("live", "shipped") and len(target.words) > 1 and (released := values.version(target.head)):
        return state_version(reading, replace(target, words=target.words[:-1]), "", released)
    if value.tail.startswith(("on ", "for ")) and value.comparable in ("pending", "blocked", "on_hold"):
        reading.leftover, value = True, replace(value, tail="")
    return state_value(reading, target, "status", value)


def state_version(reading: Reading, target: Phrase, product: str, value: Value) -> bool:
    if (qualifier := qualifies(reading, value)) is None:
        return True
    if product and not target.words:
        reading.state(Phrase(words=(product,)), "version", value, qualifier=qualifier)
    elif not target.words:
        if "." in value.text or value.text.startswith("v"):
            reading.state(Phrase(words=("version",)), "", value, qualifier=qualifier)
    else:
        # Without a change, "the API is on v2" does not replace "the API runs on Node 20".
        value = replace(
            value, kind=f"version {product.lower()}" if product.lower() not in target.text.lower() else "version"
        )
        named = "" if product.lower() in target.text.lower().split() else product
        reading.state(target, "" if target.head == "version" else "version", value, qualifier=qualifier, optional=named)
    return True


def state_date(reading: Reading, target: Phrase, attribute: str, value: Value) -> None:
    """A day, a time, or both: "Thursday at 3pm" is two facts, so that either can change alone."""
    following = value.tail.removeprefix("at ").removeprefix("on ").removeprefix("by ")
    second = values.date(following) if value.kind == "time" else values.time(following)
    if second and value.kind == "time" and second.text.lower().endswith("days"):
        second = None  # "at 9:30 on Mondays" says nothing of Fridays
    elif second and value.text.lower().endswith("days") and not reading.mood.changed:
        reading.state(target, "time", replace(second, kind="date"), qualifier=f"on {value.text}")
        return
    qualifier = qualifies(reading, second or value)
    if qualifier is None:
        return
    for part in filter(None, (value, second)):
        is_time = part.kind == "time"
        name = "time" if is_time else attribute if part is value else "date"
        part = replace(part, kind="weekday" if part.kind == "weekday" else "date", tail=(second or value).tail)
        reading.state(target, name, part, qualifier=qualifier)


def qualifies(reading: Reading, value: Value) -> str | None:
    """The words after a value that narrow the fact ("in production"), or `None` if they make it something else."""
    tail = value.tail
    if _IGNORED_TAIL.match(tail):
        return ""
    if (
        reading.mood.changed
        and not tail.endswith("days")
        and (values.date(tail.partition(" ")[2]) or tail.startswith("in the end"))
    ):
        return ""
    if _QUALIFIER.match(tail):
        return tail
    if value.kind == "number" and (unit := values.noun(tail, 2)) and _IGNORED_TAIL.match(unit.tail):
        return "" if unit.text.partition(" ")[0].endswith("s") or len(unit.text) < 4 else None
    return None


def person(reading: Reading, text: str, *, lower_case: bool = True) -> Value | None:
    """Somebody's name, or a pronoun for it."""
    first, _, tail = text.partition(" ")
    if first.lower() in ("me", "mine", "myself", "him", "her") and (found := reading.phrase(first)):
        return Value(found.text, "", found.text.lower(), tail)
    value = values.name(text.removeprefix("@"), capitalised=not lower_case)
    if value is None or value.comparable in lexicon.STATUSES or value.comparable in grammar.PAST_FORMS:
        return None
    if value.comparable in lexicon.NATIONALITIES:
        return None
    return replace(value, comparable=value.comparable.removeprefix("dr "))
