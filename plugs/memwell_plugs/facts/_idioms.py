"""Facts in requests and labels, which have no subject and verb of their own."""

import re
from dataclasses import replace

from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _people as people
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._assignments import assign, state_value
from memwell_plugs.facts._grammar import ASIDES, words
from memwell_plugs.facts._phrases import Phrase
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._values import Value

_REQUEST = re.compile(
    r"(?:you can |feel free to |always |just )*(?P<stop>(?:stop|don'?t|do not|never|no more|quit) )?(?:always )?(?:"
    r"(?:reach|contact|e-?mail|call|text|ring|message|write to|ping) (?P<whom>\w+) (?:at|on|via) (?P<contact>.+)"
    r"|(?:call(?:ing)? me|refer(?:ring)? to me as|address(?:ing)? me as) (?P<name>.+)"
    r"|(?:answer|reply|respond|talk|speak|write)(?:ing)?(?: to)?(?: me)? (?:in|with|using) (?P<style>.+)"
    r"|(?:keep|make|keeping) (?:your |the |all )?(?:answers|replies|responses) (?P<length>.+)"
    r"|(?:use|using|add|adding|include|including|give me|giving me|send me|sending me) (?P<habit>.+)"
    r"|(?:go back|switch|switch back) to (?P<again>.+)"
    r"|(?:update|change) (?P<what>my .+?) to (?P<value>.+))",
    re.I,
)
_REQUEST_OPENERS = words(
    "you feel always stop don't dont do never no quit reach contact email e-mail call text ring message write ping "
    "refer address answer reply respond talk speak keep make use add include give send update change go switch"
)
_CONTACT = re.compile(
    r"\b(?:my (?:new )?|new |wrong )(?:\w+ )?(?:e-?mail(?: address)?|num(?:ber)?|phone|mobile|cell|address)"
    r"(?= (?:earlier|today|now|yesterday|last \w+)$|$| [\d+(]| \S+@)",
    re.I,
)
_FIRST_DAY = re.compile(
    r"(?:(?:today )?(?:is|was) |(?:i )?(?:just )?had )?(?:my )?first (?:day|week) (?:at|with) (.+)", re.I
)
_SETTING = re.compile(r"(?:export |set )?(?P<name>[A-Za-z_][\w.-]*) ?= ?(?P<value>[^\s=]+|\[secret: [^\]]+\])$")
_NOT_NAMES = words("back later tomorrow tonight asap maybe anytime old-fashioned skeptical")


def read(reading: Reading, text: str) -> bool:
    """Says whether the text was one of the idioms."""
    lower = text.lower()
    for applies, idiom in (
        (lower.partition(" ")[0] in _REQUEST_OPENERS, _request),
        ("first " in lower, _first_day),
        ("=" in text, _setting),
    ):
        if applies:
            reading.take_mood()
            if idiom(reading, ASIDES.sub("", text)):
                return True
    return ("new " in lower or "my " in lower or "wrong " in lower) and _contact(reading, text)


def _first_day(reading: Reading, text: str) -> bool:
    job = _FIRST_DAY.match(text)
    reading.mood.changed = True
    return bool(job and reading.me and people.employed(reading, reading.me, job[1].partition(" was ")[0]))


def _contact(reading: Reading, text: str) -> bool:
    """A mention of "my new number" makes it what a bare value, here or further on, is for."""
    named = _CONTACT.search(text)
    if named is None:
        return False
    reading.focus = reading.phrase(f"my {named.group().lower().removeprefix('my ').removeprefix('wrong ')}")
    if named.start() or reading.focus is None or named.end() == len(text):
        return False
    reading.take_mood()
    assign(reading, reading.focus, ASIDES.sub("", text[named.end() + 1 :]))
    return True


def _request(reading: Reading, text: str) -> bool:
    """As in "Reach me at …", "call me Ana", "always answer in French"."""
    found = _REQUEST.match(text)
    me = reading.me
    if found is None or me is None:
        return False
    reading.negated = bool(found["stop"])
    if found["contact"]:
        who = reading.phrase(found["whom"])
        value = values.email(found["contact"]) or values.phone(found["contact"]) or values.sealed(found["contact"])
        if who and value:
            state_value(reading, who, "email" if value.kind == "email" else "phone", value)
    elif found["name"]:
        name = values.name(found["name"])
        if name and not name.tail and name.comparable not in _NOT_NAMES:
            reading.state(me, "preferred name", name)
    elif found["what"]:
        if (target := reading.phrase(found["what"])) and target.expects in ("email", "phone", "place", "person"):
            reading.mood.changed = True
            assign(reading, target, found["value"])
    elif found["habit"] and (value := values.email(found["habit"]) or values.phone(found["habit"])):
        if reading.mood.changed or reading.negated:
            state_value(reading, me, value.kind, replace(value, tail=""))
    elif found["again"]:
        if _is_choice(found["again"]):
            people.taste(reading, me, "prefer", "prefers", found["again"].partition(" for ")[0])
    elif (
        not found["habit"]
        or found["stop"]
        or reading.mood.changed
        or "always" in text.lower()
        or _is_choice(found["habit"])
    ):
        style = re.sub(
            r" (?:in|for) (?:your |all )?(?:answers|replies|responses)$",
            "",
            found["style"] or found["length"] or found["habit"],
        )
        people.taste(reading, me, "prefer" if _is_choice(style) else "like", "prefers", style)
    return True


def _is_choice(text: str) -> bool:
    return any(
        lexicon.CATEGORIES.get(word) in ("language", "length", "tone", "layout", "units")
        for word in text.lower().split()
    )


def _setting(reading: Reading, text: str) -> bool:
    """`MAX_RETRIES=3`. Short lower-case names are algebra, not settings."""
    found = _SETTING.match(text)
    if found is None or not _is_setting_name(found["name"]):
        return False
    written = found["value"].strip("'\"")
    value = values.typed(written)
    if value is None or value.tail:
        value = Value(written, "", written.lower())
    reading.state(
        Phrase(words=(found["name"],)), "", value if value.kind in ("phone", "sealed") else replace(value, kind="")
    )
    return True


def _is_setting_name(name: str) -> bool:
    return (len(name) > 2 and (name.isupper() or "_" in name or "." in name)) or name.lower() in lexicon.ATTRIBUTES


def label(reading: Reading, name: str, mark: str, text: str) -> bool:
    """As in "Order 7 status: shipped". The label must name an attribute, a setting or one identified thing."""
    if mark == "=" and (not name[0].isalpha() or _setting(reading, f"{name}={text}")):
        return name[0].isalpha()
    mine = name.lower().startswith("new ") and len(name.split()) <= 3
    target = (reading.phrase(f"my {name}") if mine else None) or reading.phrase(name)
    if mine and target and target.expects not in ("email", "phone", "place", "role"):
        target = reading.phrase(name)
    if name.lower().endswith(" due"):
        target = reading.phrase(f"{name} date")
    if target is None or not target.words:
        return False
    contact = values.typed(text)
    if (
        (contact and contact.kind == "phone")
        or target.expects
        or target.owner
        or any(map(str.isdigit, name))
        or _is_setting_name(target.words[-1])
    ):
        before = len(reading.facts)
        assign(reading, target, text, explicit="_" in name)
        return len(reading.facts) > before
    return False
