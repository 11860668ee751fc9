"""Clauses that say how things are."""

import re
from collections.abc import Callable
from dataclasses import replace

from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _people as people
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._assignments import assign, person, qualifies, state_date, state_value, state_version
from memwell_plugs.facts._clauses import Clause
from memwell_plugs.facts._phrases import Phrase
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._values import Value

Frame = Callable[[Reading, Phrase, Clause], object]

_PREDICATE = re.compile(
    r"(?:(?P<due>due(?: on| by| at| in)?)|(?P<born>born(?: on)?)|(?P<based>(?:based|located|headquartered) "
    r"(?:in|out of))"
    r"|(?P<owned>(?:being )?(?:owned|led|managed|maintained|handled|run|headed) by)"
    r"|(?P<owns>in charge of|responsible for|the point person for)|(?P<named>called|named|known as)"
    r"|(?P<allergic>allergic to)|(?P<member>(?:a member|part) of)|(?P<fan>into|a (?:big |huge )?fan of|keen on)"
    r"|(?P<employed>employed (?:at|by|with))|(?P<reached>(?:reachable|reached) (?:at|on))|(?P<dating>dating)"
    r"|(?P<oncall>(?:the )?on[- ]call(?: engineer| person)?)|(?P<over>off|done with|over|sick of|tired of))(?: |$)",
    re.I,
)
_TEAM = re.compile(r"(?:on|in|to) the ((?:[\w-]+ ){1,2})(team|department|plan|tier)$", re.I)
_NEW_JOB = re.compile(r"(?:an? |my |the |his |her )?(?:new )?(?:job|role|position|gig) (?=at |as |with )", re.I)
_WORK_TALK = re.compile(r"\b(?:job|last day at|employer|company|hired|resigned)\b", re.I)
_PET = re.compile(r"an? (?:\w+ ){0,2}?(\w+) (?:named|called) (.+)", re.I)
_EVENT_OF_VERB = {"closes": "", "expires": "expiry", "renews": "renewal", "arrives": "arrival"}
_NOT_THINGS = frozenset({"way", "meeting", "idea"})


def named(who: Phrase) -> Value:
    return Value(who.person or who.text, "", (who.person or who.text).lower().removeprefix("the "))


def be(reading: Reading, subject: Phrase, clause: Clause) -> None:
    text = clause.rest
    if (predicate := _PREDICATE.match(text)) and _predicate(
        reading, subject, predicate.lastgroup or "", text[predicate.end() :]
    ):
        return
    if (
        text.startswith("with ")
        and reading.mood.changed
        and not subject.person
        and (holder := person(reading, text[5:]))
    ):
        reading.state(subject, "owner", holder)
    elif text.lower() in ("mine", "hers", "his") and subject.words and (owner := reading.phrase(text)):
        reading.state(subject, "owner", named(owner))
    elif (
        not subject.expects
        and (whose := re.match(r"(\S+)'s(?: responsibility| to own)?$", text))
        and (holder := person(reading, whose[1]))
    ):
        reading.state(subject, "owner", holder)
    elif text.startswith("my fav") and (attribute := reading.phrase(text)) and subject.words:
        assign(reading, attribute, " ".join(subject.words))
    elif clause.subject[:1] in (["we"], ["We"]) and text[:1].isdigit():
        return
    elif not (subject.person and _describe(reading, subject, text)):
        assign(reading, subject, text)


def _predicate(reading: Reading, subject: Phrase, sort: str, text: str) -> bool:
    count = len(reading.facts)
    if sort == "due" and (value := values.date(text) or values.time(text)):
        state_date(reading, subject, "deadline", value)
    elif sort == "born" and (value := values.date(text)):
        reading.state(subject, "birthday", replace(value, kind=""))
    elif sort == "based" and subject.person:
        people.resides(reading, subject, text)
    elif sort == "owned" and (value := person(reading, text.removeprefix("the "))):
        reading.state(subject, "owner", value)
    elif sort == "owns":
        owns(reading, subject, text)
    elif sort == "named" and (value := values.name(text)) and not value.tail:
        reading.state(subject, "name", value, many=subject.head in lexicon.MANY_VALUED and not reading.mood.changed)
    elif sort == "allergic":
        people.several(reading, subject, "allergy", text)
    elif sort == "member":
        people.several(reading, subject, "member of", text)
    elif sort == "fan" and subject.person:
        people.taste(reading, subject, "like", "likes", text)
    elif sort == "over" and not subject.words and not reading.negated:
        people.taste(reading, subject, "like", "likes", text, retracted=True)
    elif sort == "employed":
        people.employed(reading, subject, text)
    elif sort == "reached" and (value := values.email(text) or values.phone(text)):
        state_value(reading, subject, value.kind, value)
    elif sort == "dating" and (value := values.name(text, capitalised=True)):
        reading.state(subject, "partner", value)
    elif sort == "oncall" and subject.person:
        state_value(reading, Phrase(words=("on-call",)), "", replace(named(subject), tail=text))
    return len(reading.facts) > count


def _describe(reading: Reading, who: Phrase, text: str) -> bool:
    """What a person is."""
    if people.aged(reading, who, text) or people.has_trait(reading, who, text):
        return True
    link, _, rest = text.partition(" ")
    link = link.lower()
    if link == "my" and (relation := reading.phrase(text)) and relation.expects == "person":
        reading.state(relation, "", named(who))
        return True
    if people.holds_role(reading, who, "the " + rest if link == "our" else text) or on_team(reading, who, text):
        return True
    if link == "on" and reading.mood.changed and reading.theme == "residence":
        return people.resides(reading, who, rest)
    if link == "in" and reading.mood.changed and (reading.theme == "residence" or reading.mood.lasting):
        return people.resides(reading, who, rest)
    if link in ("at", "with") and _sounds_like_work(reading, who, link, rest):
        return people.employed(reading, who, rest)
    if link in ("on", "at") and (contact := values.email(rest) or values.phone(rest)):
        return state_value(reading, who, contact.kind, contact)
    if not who.words:
        if (release := values.release(rest)) and link == "on":
            return release[0].lower() not in lexicon.NOT_PLACES and state_version(reading, who, *release)
        if (
            who.owner == "user"
            and (name := values.name(text, capitalised=True))
            and not name.tail
            and name.comparable not in lexicon.JUDGEMENTS
            and name.comparable not in lexicon.NATIONALITIES
        ):
            reading.state(who, "name", replace(name, kind=name.comparable))
    return not who.words


def _sounds_like_work(reading: Reading, who: Phrase, link: str, text: str) -> bool:
    """Whether "at Tidewell" is a job rather than a visit."""
    name = values.name(text)
    if name is None or reading.negated:
        return name is not None and reading.mood.lasting
    if name.tail.startswith("as ") or (
        reading.mood.changed
        and (
            reading.theme in ("employer", "role")
            or _WORK_TALK.search(reading.draft.text, max(0, reading.span[0] - 200), reading.span[1])
        )
    ):
        return True
    firm = name.comparable.rpartition(" ")[2] in lexicon.ORGANISATIONS - {"hospital", "clinic", "bank", "university"}
    hinted = reading.mood.changed and (reading.mood.lasting or (link == "with" and bool(who.words)))
    return name.text[0].isupper() and (hinted or (firm and (reading.mood.changed or link == "with")))


def on_team(reading: Reading, who: Phrase, text: str) -> bool:
    if found := _TEAM.match(text):
        name = found[1].strip()
        attribute = found[2].lower().replace("tier", "plan")
        reading.state(who, attribute, Value(name, "" if attribute == "plan" else name.lower(), name.lower()))
    return bool(found)


def owns(reading: Reading, owner: Phrase, text: str) -> bool:
    thing = reading.phrase(text)
    if (
        thing is None
        or not thing.words
        or (owner.expects and owner.head not in ("team", "department"))
        or (thing.bare and len(thing.words) == 1 and thing.text.endswith("s"))
    ):
        return False
    if text.startswith("their ") and thing.owner == owner.person:
        return False  # in "Marta leads their team", the team is somebody else's
    if thing.head in _NOT_THINGS or thing.words[0].lower() in lexicon.NUMBERS or thing.words[0].isdigit():
        return False
    reading.state(thing, "owner", named(owner))
    reading.focus = thing
    return True


def have(reading: Reading, subject: Phrase, clause: Clause) -> None:
    text = clause.rest
    if job := _NEW_JOB.match(text):
        reading.mood.changed |= "new" in job.group()
        people.new_job(reading, subject, text[job.end() :])
    elif (
        (pet := _PET.match(text))
        and pet[1].lower() in lexicon.RELATIVES | lexicon.PETS
        and (name := values.name(pet[2]))
    ):
        reading.state(subject, pet[1].lower(), name, many=True)
    elif text.startswith("to "):
        _need(reading, subject, clause)
    elif people.counts(reading, subject, text):
        return
    elif found := re.match(r"an? (?P<new>new )?(?P<what>[\w -]+?)(?: (?:of|on|at) (?P<value>.+))?$", text, re.I):
        attribute = (
            reading.phrase(f"{subject.text}'s {found['what']}")
            if subject.person
            else reading.phrase(f"the {found['what']} of {subject.text}")
        )
        if attribute and attribute.expects:
            reading.focus = replace(attribute, renewed=bool(found["new"]))
            reading.theme = "employer" if attribute.head == "role" else attribute.head
            # "I have a deadline of …" is one of many; a thing's deadline is its only one.
            if found["value"] and attribute.expects in ("amount", "date") and not subject.person:
                assign(reading, reading.focus, found["value"])


def _live(reading: Reading, subject: Phrase, clause: Clause) -> None:
    reading.theme, subject = "residence", _as_person(subject)
    if subject.person and clause.rest.lower().startswith(("in ", "at ", "on ")):
        people.resides(reading, subject, clause.rest)
    elif not subject.person:
        assign(reading, subject, clause.rest)


def _as_person(subject: Phrase) -> Phrase:
    """Whoever lives or works somewhere is a person, even if called Dev or Page."""
    is_name = subject.bare and len(subject.words) == 1 and subject.text.istitle() and not subject.text.endswith("s")
    return Phrase(subject.text) if is_name else subject


def _work(reading: Reading, subject: Phrase, clause: Clause) -> None:
    subject = _as_person(subject)
    if subject.person:
        people.works(reading, subject, clause.rest) or on_team(reading, subject, clause.rest)


def _study(reading: Reading, subject: Phrase, clause: Clause) -> None:
    found = re.search(r"\bat (.+)", clause.rest)
    if subject.person and found:
        people.employed(reading, subject, found[1], attribute="school")


def _run(reading: Reading, subject: Phrase, clause: Clause) -> None:
    text = clause.rest
    if (release := values.release(text.removeprefix("on "))) and (
        release[0]
        and release[0].lower() not in lexicon.ATTRIBUTES
        and release[0].lower() not in ("at", "every", "about")
    ):
        state_version(reading, subject, *release)
        return
    if people.counts(reading, subject, text):
        return
    if subject.person and text.lower().startswith(("the ", "our ")):
        owns(reading, subject, text)
    elif subject.words and text.startswith("every ") and (interval := values.amount(text[6:])):
        state_value(reading, subject, "interval", interval)
    elif subject.words:
        before = len(reading.facts)
        bare = text.startswith(("on ", "at ", "in ")) or text in lexicon.FREQUENCIES
        assign(reading, subject, text if bare else f"on {text}")
        if len(reading.facts) == before and text.startswith("on "):
            people.taste(reading, subject, "use", "runs on", text[3:])


def _use(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if subject.person and (contact := values.email(clause.rest) or values.phone(clause.rest)):
        if reading.negated or reading.mood.changed or not contact.tail:
            state_value(reading, subject, contact.kind, contact)
        return
    release = values.release(clause.rest) if clause.verb.startswith("us") else None
    if release and release[0].lower() in lexicon.ATTRIBUTES:
        assign(reading, subject, f"on {clause.rest}")
    elif release and release[0]:
        state_version(reading, subject, *release)
    elif (subject.person or clause.verb.startswith("us")) and (
        not clause.verb.startswith("tak") or not clause.rest.startswith(("a ", "care", "time", "part", "pride"))
    ):
        people.taste(reading, subject, "use", people.habit_verb(clause.verb), clause.rest)


def _taste(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if subject.person:
        attribute = {"like": "likes", "dislike": "dislikes", "prefer": "prefers"}[clause.sense]
        reading.negated &= clause.verb != "stand"
        people.taste(reading, subject, clause.sense, attribute, clause.rest)


def _want(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if not subject.words and not lexicon.REPLY_WORDS.isdisjoint(clause.rest.lower().split()):
        people.taste(reading, subject, "prefer", "prefers", clause.rest)


def _linked_person(attribute: str) -> Frame:
    def read(reading: Reading, subject: Phrase, clause: Clause) -> None:
        if clause.rest.startswith("to ") and (value := person(reading, clause.rest[3:].removeprefix("the "))):
            reading.state(subject, attribute, value)

    return read


def _go(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if (
        subject.person
        and clause.rest.startswith("by ")
        and (name := values.name(clause.rest[3:]))
        and name.comparable not in ("bus", "train", "car", "bike", "foot")
    ):
        reading.state(subject, "name", name)
    elif subject.words:
        _send(reading, subject, clause)


def _send(reading: Reading, subject: Phrase, clause: Clause) -> None:
    """As in "We deploy to eu-west-1", "the build targets Java 17"."""
    found = re.match(r"(?:(?P<what>.+?) )??(?:to|in|on|at) (?P<value>.+)", clause.rest)
    if found is None:
        if (release := values.release(clause.rest)) and release[0]:
            state_version(reading, subject, *release)
        return
    target = reading.phrase(found["what"]) if found["what"] else subject
    value = values.region(found["value"]) or values.email(found["value"])
    if target and value and not (value.kind == "email" and clause.verb != "goes" and clause.verb != "go"):
        state_value(reading, target if target.words else Phrase(words=("deployment",)), value.kind, value)


def _need(reading: Reading, subject: Phrase, clause: Clause) -> None:
    """As in "The audit needs to be done by June", "I have to submit the form by Friday"."""
    found = re.match(
        r"to (?:be \w+(?: in)?|(?:submit|finish|file|deliver|hand in|ship|send|complete) (?P<what>.+?)) by "
        r"(?P<when>.+)",
        clause.rest,
    )
    target = reading.phrase(found["what"]) if found and found["what"] else subject
    if found and target and target.words and (value := values.date(found["when"]) or values.time(found["when"])):
        state_date(reading, target, "deadline", value)


def _happen(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if not subject.words and clause.verb in ("launch", "launching", "ship"):
        subject = Phrase(words=(clause.verb.removesuffix("ing"),))
    if subject.words and not (subject.person and subject.text[0].isupper() and clause.verb != "starts"):
        assign(reading, subject, clause.rest.removeprefix("off "))


def _measure(reading: Reading, subject: Phrase, clause: Clause) -> None:
    verb = people.habit_verb(clause.verb)
    if verb == "listens" and subject.person:
        people.taste(reading, subject, "use", "listens to", clause.rest.removeprefix("to "))
        return
    text = re.sub(r"^(?:on|at|to|after) ", "", clause.rest)
    if verb in ("defaults", "listens"):
        assign(reading, subject, clause.rest, explicit=verb == "defaults")
    elif value := values.typed(text):
        attribute = {"costs": "price", "weighs": "weight", "earns": "salary"}.get(verb, verb)
        is_day = value.kind in ("date", "weekday", "period")
        if is_day and (qualifier := qualifies(reading, value)) is not None:
            kind = "weekday" if value.kind == "weekday" else "date"
            reading.state(
                subject,
                attribute,
                replace(value, kind=kind),
                qualifier=qualifier,
                topic=f"{_EVENT_OF_VERB.get(verb, verb)} date",
            )
        elif not is_day:
            state_value(reading, subject, attribute, value)


STATES: dict[str, Frame] = {
    "be": be,
    "have": have,
    "live": _live,
    "work": _work,
    "study": _study,
    "own": lambda reading, subject, clause: owns(reading, subject, clause.rest),
    "run": _run,
    "use": _use,
    "like": _taste,
    "dislike": _taste,
    "prefer": _taste,
    "want": _want,
    "report": _linked_person("manager"),
    "belong": _linked_person("owner"),
    "speak": lambda reading, subject, clause: (
        subject.person and people.several(reading, subject, "speaks", clause.rest)
    ),
    "go": _go,
    "send": _send,
    "need": _need,
    "cease": lambda reading, subject, clause: (
        subject.person and people.taste(reading, subject, "like", "likes", clause.rest.partition(" ")[2])
    ),
    "happen": _happen,
    "measure": _measure,
}
