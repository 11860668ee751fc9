"""Finding the subject, the verb and the rest of one clause."""

import re
from dataclasses import dataclass, replace

from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts._grammar import ADVERBS, AUXILIARIES, BASE_FORMS, PAST_FORMS, PRESENT_FORMS
from memwell_plugs.facts._lexicon import STATUSES
from memwell_plugs.facts._values import typed

_BROUGHT_TO = re.compile(
    r"(?:(?P<actor>i|we)(?:'ve| have)? (?:just )?|(?P<thing>.+?) (?:was|were|has been|have been|got) )?"
    r"(?P<verb>[a-z-]+ed) (?P<rest>(?:.+? )?to (?P<value>.+))",
    re.I,
)
_LONGEST_SUBJECT = 9
_PLURAL_SUBJECTS = grammar.words("i we they parents")
_FINITE = AUXILIARIES | grammar.MODALS | PAST_FORMS.keys() | PRESENT_FORMS.keys()
_COPULAS = grammar.words("is are was has")
_NOUNS_TOO = PRESENT_FORMS.keys() | PAST_FORMS.keys() | {"may", "will", "can"}
_AFTER_IS = ADVERBS | grammar.words("a an the in at on with due been based") | grammar.ONGOING.keys()


@dataclass(slots=True)
class Clause:
    subject: list[str]
    sense: str
    """What the verb means: a key of the verb tables, `be`, `have`, or `was` for a state that is over."""
    verb: str
    rest: str
    adverbs: frozenset[str]
    passive: bool

    @property
    def negated(self) -> bool:
        return "not" in self.adverbs or "no" in self.adverbs or "never" in self.adverbs


def parse(text: str) -> Clause | None:
    """The clause's parts, or `None` for a fragment with no known verb."""
    words, lower = text.split(), text.lower().split()
    if not grammar.CONTRACTIONS.keys().isdisjoint(lower):
        words = [
            long for word, low in zip(words, lower, strict=True) for long in grammar.CONTRACTIONS.get(low, (word,))
        ]
        lower = [word.lower() for word in words]
    if "would" in lower[1:2] and lower[2:3] in (["rather"], ["prefer"]) and ("now" in lower or "forward" in lower):
        words[1:3] = lower[1:3] = ["prefer"]
        words[2:3] = lower[2:3] = [] if lower[2:3] in (["have"], ["use"], ["get"]) else words[2:3]
    if "used" in lower and " used to " in text and " is " not in text and " am " not in f" {' '.join(lower)}":
        clause = parse(text.replace(" used to be ", " is no longer ").replace(" used to ", " does no longer "))
        return clause and replace(clause, adverbs=clause.adverbs | {"used"})
    if lower[0] == "its" and _COPULAS.isdisjoint(lower):
        words[:1] = lower[:1] = ["it", "is"]
    if "'s" in lower:
        return None
    at = _verb_position(words, lower)
    if at is None:
        at = _split_contracted_is(words, lower)
        if at is None:
            return _with_unknown_verb(text)
    elif at and lower[at - 1].endswith("'s") and (lower[at] in PAST_FORMS or lower[at] in ("been", "got")):
        words[at - 1] = words[at - 1][:-2]
    start = at
    while start and lower[start - 1] in ADVERBS:
        start -= 1
    while at < len(lower) and (lower[at] in AUXILIARIES or lower[at] in ADVERBS):
        at += 1
    group = frozenset(lower[start:at])
    verb = lower[at] if at < len(lower) else ""
    sense = _sense(group, verb)
    if (not sense and "not" in group and lower[-1] in ("anymore", "more")) or (not sense and "longer" in group):
        sense = "cease"
    if sense in ("be", "have", "was") and (unknown := _with_unknown_verb(text)):
        return unknown
    if sense in ("be", "have", "was", "cease", ""):
        verb = ""
    passive = not group.isdisjoint(("is", "am", "are", "was", "were", "been", "got"))
    return Clause(words[:start], sense, verb, " ".join(words[at + bool(verb) :]), group, passive)


def _verb_position(words: list[str], lower: list[str]) -> int | None:
    plural = False
    for at, word in enumerate(lower[: _LONGEST_SUBJECT + 1]):
        if word == "may" and at and (lower[at - 1] in grammar.PREPOSITIONS or at + 1 == len(lower)):
            continue
        if word in _FINITE:
            if plural or word not in _NOUNS_TOO or not _is_noun(words, lower, at):
                return at
        elif word in BASE_FORMS:
            if plural or (at and _takes_base_form(lower, at)):
                return at
        elif word == "longer" and lower[at - 1] == "no":
            return at
        if word not in ADVERBS:
            plural = word in _PLURAL_SUBJECTS
    if len(lower) > 2 and _COPULAS.isdisjoint(lower):
        # Chat drops "I": "living in Leeds", "work at Tidewell now".
        sense = grammar.ONGOING.get(lower[0]) or BASE_FORMS.get(lower[0])
        if sense in ("live", "work") and lower[1] in ("in", "at", "for"):
            return 0
    return None


def _is_noun(words: list[str], lower: list[str], at: int) -> bool:
    """Whether a verb's form belongs to the subject: "my updated email is", "running costs are", "Will lives in"."""
    return (
        (at > 0 and lower[at - 1] in grammar.DETERMINERS)
        or not _COPULAS.isdisjoint(lower[at + 1 : at + 3])
        or (lower[at] in ("may", "will") and words[at][0].isupper())
    )


def _takes_base_form(lower: list[str], at: int) -> bool:
    """After an adverb or a plural noun, with no likelier verb to come: "applications close on Friday"."""
    before = lower[at - 1]
    plural = before.endswith("s") and not before.endswith(("'s", "ss")) and (lower[at] != "like" or at > 1)
    return before in ("now", "still") or (plural and _FINITE.isdisjoint(lower[at + 1 :]) and at + 1 < len(lower))


def _with_unknown_verb(text: str) -> Clause | None:
    """Whatever was done to bring a thing to a region, a version or an amount changed it."""
    found = _BROUGHT_TO.match(text) if " to " in text else None
    if found is None or found["verb"].lower() in grammar.UNREALISED or found["verb"].lower() in PAST_FORMS:
        return None
    value = typed(found["value"])
    if value is None or value.kind in ("email", "phone", "code", "street", "period"):
        return None
    subject = (found["actor"] or found["thing"] or "").split()
    return Clause(subject, "change", "changed", found["rest"], frozenset(), bool(found["thing"]))


def _split_contracted_is(words: list[str], lower: list[str]) -> int | None:
    """Rewrites "my number's 555" as "my number is 555", and says where the verb is."""
    for at in range(min(len(lower) - 1, _LONGEST_SUBJECT) - 1, -1, -1):
        following = lower[at + 1]
        if lower[at].endswith("'s") and (following in _AFTER_IS or not following.isalpha() or lower[0] == "my"):
            words[at : at + 1] = [words[at][:-2], "is"]
            lower[at : at + 1] = [lower[at][:-2], "is"]
            return at + 1
    return None


def _sense(group: frozenset[str], verb: str) -> str:
    if verb in grammar.MODALS and verb != "may":
        return ""
    if not group.isdisjoint(("had", "did")) or not group.isdisjoint(grammar.UNREAL_ADVERBS):
        return "was"
    if "can" in group:
        return "dislike" if verb == "stand" else BASE_FORMS[verb] if verb in ("speak", "eat", "drink") else ""
    if verb in PAST_FORMS:
        return PAST_FORMS[verb]
    if (
        verb.endswith("ed")
        and verb in STATUSES
        and verb != "opened"
        and not group.isdisjoint(("was", "were", "got", "has", "have"))
    ):
        return "finish" if STATUSES[verb][0] == "status" else "be" if "got" in group else "was"
    if verb == "named" and not group.isdisjoint(("was", "been")):
        return "promote"
    if not group.isdisjoint(grammar.PAST_BE):
        return "be" if verb == "born" else "was"
    if not group.isdisjoint(grammar.BE):
        return grammar.ONGOING.get(verb, "be")
    if "got" in group:
        return "have"
    if "has" in group or "have" in group:
        return "have"
    return PRESENT_FORMS.get(verb) or BASE_FORMS.get(verb) or grammar.ONGOING.get(verb, "")
