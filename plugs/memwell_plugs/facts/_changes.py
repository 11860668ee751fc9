"""Clauses that say that something has changed."""

import re
from dataclasses import replace

from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _people as people
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._assignments import assign, person, state_status, state_value, state_version
from memwell_plugs.facts._clauses import Clause
from memwell_plugs.facts._phrases import Phrase
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._states import Frame, be, have, named, on_team, owns

_PARTICLES = re.compile(
    r"(?:^| )(?:back|forward|up|down|out|over|ahead|off|in(?= to )"
    r"|(?<!to )(?<!from )(?:by )?(?:an?|one|two|three|\d+) (?:hour|day|week|month)s?(?= to ))(?= |$)",
    re.I,
)
_TRANSITION = re.compile(
    r"(?P<what>.*?)(?:(?:^| )from (?P<old>.+?))?(?:^| )(?:to|into|until|till|for(?= \d)) (?P<new>.+?)"
    r"(?: from (?P<older>.+))?$",
    re.I,
)
_TAKEOVER = re.compile(r"(?:over |on |up |ownership of |charge of )*(?P<what>.+?)(?: over)?(?: from .+)?$", re.I)
_MY_JOB = re.compile(
    r"(?:my|his|her|their|the) (?:job|role|position)(?: (?:at|with) (?P<at>.+)| as (?P<as>.+))?$", re.I
)
_SWITCHED_JOBS = frozenset({"jobs", "job", "companies", "employers", "company", "careers", "roles"})
_FINISHED_CHANGES = {"upgrading": "upgrade", "moving": "move", "migrating": "move", "switching": "change"}
_NEW_CONTACT = re.compile(r"(?:in)?to a new (?:e-?mail|phone|number|job|role)|(?:numbers|emails)$")
_WORK = re.compile(r"\b(?:job|work|boss|office|company|notice|today|yesterday|last week|finally)\b", re.I)
_PIECE_OF_WORK = re.compile(r"(?:\w+ )?\S*\d|project |the (?!.*\b(?:team|department)$)", re.I)
"""What a person is assigned to, unlike whom a thing is assigned to."""
_BELONGINGS = frozenset({"house", "home", "apartments", "flats", "cities"})


def _transition(reading: Reading, subject: Phrase, clause: Clause) -> None:
    """As in "X changed from A to B", and "we moved X to B"."""
    if clause.verb == "set" and clause.rest.startswith("up "):
        return
    if clause.verb == "moved" and clause.rest.startswith("on to ") and subject.person:
        name = values.name(clause.rest[6:], capitalised=True)
        if name and name.comparable.rpartition(" ")[2] in lexicon.ORGANISATIONS:
            people.employed(reading, subject, clause.rest[6:])
        return
    if clause.verb in ("switched", "moved", "changed") and _NEW_CONTACT.match(clause.rest):
        have(reading, subject, replace(clause, rest=clause.rest.partition(" ")[2] or f"a new {clause.rest[:-1]}"))
        return
    text = _PARTICLES.sub("", clause.rest).strip()
    if clause.sense == "reschedule":
        text = re.sub(r"\bfor\b(?!.* to )", "to", text)
    found = _TRANSITION.match(text)
    what = found["what"] if found else text
    if what.lower() in _SWITCHED_JOBS:
        reading.theme, what = "employer", ""
        if found:
            people.holds_role(reading, subject, found["new"]) or people.employed(reading, subject, found["new"])
        return
    if clause.sense == "move" and subject.person:
        reading.theme = "residence"
        what = "" if what.lower() in _BELONGINGS or what.lower().startswith("with ") else what
    if what.startswith("their ") and subject.words and not subject.person:
        what = f"{subject.text}'s {what.removeprefix('their ')}"
    target = reading.phrase(what) if what else subject
    if found is None:
        if not (clause.verb in ("went", "gone", "fell") and _went(reading, subject, clause)):
            _without_destination(reading, subject, target, clause)
        return
    if target is None or people.counts(reading, target, found["new"]):
        return
    new, old = found["new"], found["old"] or found["older"] or ""
    if (
        clause.verb in ("went", "gone", "dropped", "fell", "grew", "jumped", "rose", "cut")
        and not values.typed(new)
        and (not clause.rest.startswith("back to") or not lexicon.CATEGORIES.get(new.lower()))
    ):
        return
    reading.focus = target if target.words else reading.focus
    before = len(reading.facts)
    if clause.sense == "rename" and target.expects in ("", "person"):
        if name := values.name(new) or values.code(new):
            reading.state(target, "" if target.head == "name" else "name", name)
    elif clause.verb.endswith("assigned") and target.person and _PIECE_OF_WORK.match(new):
        if work := reading.phrase(new):
            reading.state(target, "assignment", named(work), many=True)
    elif clause.sense == "hand" or target.head == "owner":
        if target.words and not (target.person and not what and clause.verb == "transferred"):
            if owner := person(reading, new.removeprefix("the ")):
                reading.state(target, "" if target.head == "owner" else "owner", owner)
        elif not on_team(reading, target, f"to {new}") and clause.verb == "transferred" and not values.place(new):
            people.employed(reading, target, new)
    elif clause.sense == "upgrade" and (release := values.release(new)):
        state_version(reading, target, *release)
    elif not (target.person and not what and _person_moved(reading, target, clause, new, old)):
        _thing_changed(reading, target, clause, new, old)
    if len(reading.facts) == before and clause.sense == "move" and not what and old and target.person:
        people.resides(reading, target, old, retracted=True)


def _person_moved(reading: Reading, who: Phrase, clause: Clause, new: str, old: str) -> bool:
    if on_team(reading, who, f"to {new}"):
        return True
    if (job := re.match(r"(?:an?|the) (.+) (?:role|position)\b", new)) and people.holds_role(
        reading, who, job[1], sure=True
    ):
        return True
    if (
        clause.sense == "move"
        and clause.verb != "shifted"
        and not (clause.passive and not who.words)
        and people.resides(reading, who, new)
    ):
        return True
    if (release := values.release(new)) and release[0].lower() not in ("", *lexicon.ATTRIBUTES):
        return state_version(reading, who, *release)
    if who.words and values.typed(new):
        return False
    if (
        clause.verb in ("switched", "changed", "swapped", "migrated", "went", "gone")
        or new.lower() in lexicon.CATEGORIES
    ):
        if people.holds_role(reading, who, new):
            return True
        if new.lower().rpartition(" ")[2] in lexicon.ORGANISATIONS and people.employed(reading, who, new):
            return True
        people.taste(reading, who, "use", "uses", new)
        people.taste(reading, who, "use", "uses", old, retracted=True)
    return not who.words


def _thing_changed(reading: Reading, target: Phrase, clause: Clause, new: str, old: str) -> None:
    before = len(reading.facts)
    moved = clause.sense in ("move", "reschedule")
    text = f"at {new}" if moved and new.isdigit() else f"to {new}"
    assign(
        reading,
        target,
        text,
        explicit=clause.sense == "change" and clause.verb not in ("bumped", "updated", "switched"),
    )
    if len(reading.facts) > before or not target.words or clause.sense == "reschedule":
        return
    if new.lower() in lexicon.CATEGORIES:
        people.taste(reading, target, "use", "uses", new)
        people.taste(reading, target, "use", "uses", old, retracted=True)
    elif known := values.status(new):
        state_value(reading, target, *known)
    elif moved and (place := values.place(new)):
        state_value(reading, target, "location", place)
    elif not moved:
        assign(reading, target, new, explicit=True)


def _without_destination(reading: Reading, subject: Phrase, target: Phrase | None, clause: Clause) -> None:
    link, _, rest = clause.rest.partition(" ")
    if clause.sense == "move" and subject.person and re.match(r"(?:out of|away from) ", clause.rest):
        people.resides(reading, subject, rest.partition(" ")[2], retracted=True)
    elif clause.verb == "settled" and link == "in" and subject.person:
        people.resides(reading, subject, rest)
    elif clause.passive and link in ("at", "in", "on", "for") and clause.verb in ("set", "capped", "pinned"):
        assign(reading, subject, clause.rest)
    elif clause.verb == "delayed" and not clause.rest:
        _finish(reading, subject, clause)
    elif target is not None and target.words:
        reading.focus = replace(target, renewed=True)


def _went(reading: Reading, subject: Phrase, clause: Clause) -> bool:
    if subject.person and people.has_trait(reading, subject, clause.rest):
        return True
    if subject.person and clause.rest.startswith("off "):
        return people.taste(reading, subject, "like", "likes", clause.rest[4:], retracted=True)
    known = values.status(clause.rest) or values.status(f"{clause.verb} {clause.rest}")
    return bool(known and subject.words and known[0] == "status" and state_status(reading, subject, known[1]))


def _take(reading: Reading, subject: Phrase, clause: Clause) -> None:
    text = clause.rest
    if text.startswith("over by ") and (owner := person(reading, text[8:])):
        reading.state(subject, "owner", owner)
    elif text.startswith("over as "):
        people.holds_role(reading, subject, "the " + text[8:].removeprefix("the ").partition(" from ")[0])
    elif re.search(r"\b(?:over|ownership|charge)\b", text) or clause.verb == "inherited":
        if found := _TAKEOVER.match(text):
            owns(reading, subject, found["what"])
    else:
        have(reading, subject, clause) if re.match(r"an? (?:new )?(?:job|role|position) ", text) else None


def _replace(reading: Reading, subject: Phrase, clause: Clause) -> None:
    old, found, new = clause.rest.partition(" with ")
    if " as " in clause.rest and subject.person:
        role = clause.rest.partition(" as ")[2]
        be(reading, subject, replace(clause, rest=role if role.startswith(("my ", "the ", "our ")) else f"the {role}"))
    elif found and not subject.words:
        people.taste(reading, subject, "use", "uses", old, retracted=True)
        people.taste(reading, subject, "use", "uses", new)


def _promote(reading: Reading, subject: Phrase, clause: Clause) -> None:
    found = re.match(r"(?:(?P<who>.+?) )??(?:from .+? )?(?:to|as) (?P<role>.+)", clause.rest)
    graded = clause.verb in ("promoted", "demoted")
    if move := re.match(r"the (?:big )?(move|switch|jump) (.+)", clause.rest):
        sense, verb = ("move", "moved") if move[1] == "move" else ("change", "switched")
        _transition(reading, subject, replace(clause, sense=sense, verb=verb, rest=move[2]))
    elif graded and found:
        who = reading.phrase(found["who"]) if found["who"] else subject
        if who and who.person:
            people.holds_role(reading, who, found["role"], sure=True)
    elif clause.verb == "made" and clause.rest.startswith("me ") and reading.me:
        people.holds_role(reading, reading.me, clause.rest[3:])
    elif subject.person and (clause.verb != "made" or clause.passive):
        text = clause.rest.removeprefix("as ")
        people.has_trait(reading, subject, text) or people.holds_role(reading, subject, text)


def _join(reading: Reading, subject: Phrase, clause: Clause) -> None:
    text = clause.rest
    if not subject.person:
        _finish(reading, subject, clause)
        return
    first, _, rest = text.partition(" ")
    if re.match(r"(?:an? |my |the |his |her )?(?:new )?(?:job|role|position|gig) ", text):
        have(reading, subject, clause)
    elif first in ("at", "as") or (first == "by" and clause.verb == "hired"):
        people.works(reading, subject, text.replace("by ", "at ", 1) if first == "by" else text)
    elif first == "with" and "contract" in reading.sentence:
        people.employed(reading, subject, rest)
    elif first in ("working", "work"):
        people.works(reading, subject, rest)
    elif grammar.GERUNDS.get(first) == "use":
        people.taste(reading, subject, "use", people.habit_verb(first), rest)
    elif (
        clause.verb == "joined" and not on_team(reading, subject, f"to {text}") and not text.startswith(("a ", "the "))
    ):
        name = values.name(text)
        if (
            name
            and name.comparable not in ("zoom", "teams", "discord", "reddit", "twitter", "instagram", "tiktok")
            and lexicon.CLUBS.isdisjoint(name.comparable.split())
            and not re.match(r"for |(?:on|in|at) (?:an?|the) ", name.tail)
        ):
            people.employed(reading, subject, text)


def _leave(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if not subject.person:
        return
    verb = clause.verb
    text = re.sub(r"^(?:(?:down|off|back|aside)(?: |$))?(?:from |by |at )?", "", clause.rest)
    first, _, rest = text.partition(" ")
    job = _MY_JOB.match(text)
    sense = grammar.GERUNDS.get(first)
    if first == "as" or (job and job["as"]):
        people.holds_role(reading, subject, job["as"] if job else rest, retracted=True)
    elif first == "being":
        people.has_trait(reading, subject, rest, retracted=True)
    elif sense == "work":
        people.works(reading, subject, rest, retracted=True)
    elif first == "listening":
        people.taste(reading, subject, "use", "listens to", rest.removeprefix("to "), retracted=True)
    elif text == "smoking":
        people.has_trait(reading, subject, "smoker", retracted=True)
    elif sense in ("use", "like"):
        people.taste(reading, subject, sense, people.habit_verb(first), rest, retracted=True)
    elif verb in ("sold", "ditched"):
        people.taste(reading, subject, "use", "drives" if verb == "sold" else "uses", text, retracted=True)
    elif verb in ("stopped", "stepped") or (verb in ("fired", "laid") and not clause.passive):
        return
    elif (job and not job["at"]) or (
        not text and verb != "left" and (verb != "quit" or _WORK.search(reading.sentence))
    ):
        reading.state(subject, "employer", people.ANY, retracted=True)
    else:
        _left(reading, subject, job["at"] if job else text, verb)


def _left(reading: Reading, subject: Phrase, text: str, verb: str) -> None:
    """What was left may be an employer, a town or a habit; a retraction touches only the one that has that value."""
    left, _, destination = text.replace(" to join ", " for ").partition(" for ")
    if (name := values.name(left)) and name.tail and not name.tail.startswith(("in ", "on ", "after ")):
        return
    people.employed(reading, subject, left, retracted=True)
    if verb == "quit":
        people.taste(reading, subject, "use", "uses", left, retracted=True)
    elif destination and " to join " in text:
        people.employed(reading, subject, destination)


def _turn(reading: Reading, subject: Phrase, clause: Clause) -> None:
    birthday = re.match(r"(?:my|his|her|their) (\d+)(?:st|nd|rd|th)(?: birthday|$)", clause.rest)
    if subject.person and people.aged(reading, subject, birthday[1] if birthday else clause.rest):
        return
    if switch := re.match(r"(?:(on|off)(?: (.+))?|(.+) (on|off))$", clause.rest):
        what = switch[2] or switch[3] or ""
        _finish(reading, subject, replace(clause, verb=switch[1] or switch[4], rest=what))


def _mark(reading: Reading, subject: Phrase, clause: Clause) -> None:
    found = re.match(r"(?:(?P<what>.+?) )??(?:as )?(?P<state>\w+(?: \w+)?)$", clause.rest)
    target = reading.phrase(found["what"]) if found and found["what"] else subject
    if found and target and target.words and (known := values.status(found["state"])):
        state_value(reading, target, *known)


def _finish(reading: Reading, subject: Phrase, clause: Clause) -> None:
    """As in "The ticket was closed", "the order shipped", "I merged the branch"."""
    verb, _, rest = clause.rest.partition(" ")
    if clause.verb == "failed" and " over to " in f" {clause.rest}":
        _transition(reading, subject, replace(clause, sense="move", verb="moved"))
        return
    if sense := _FINISHED_CHANGES.get(verb):
        _transition(reading, subject, replace(clause, sense=sense, verb=f"{verb[:-3]}ed", rest=rest))
        return
    if released := re.match(r"((?:version |v)?\d[\w.]*) of (.+)", clause.rest):
        release, product = values.release(released[1]), reading.phrase(released[2])
        if release and product and clause.verb in ("released", "shipped", "deployed", "published"):
            state_version(reading, product, *release)
        return
    shipped = values.release(clause.rest) if clause.verb in ("released", "shipped", "published") else None
    if shipped and shipped[0] and "." in shipped[1].text:
        state_version(reading, Phrase(), *shipped)
        return
    if clause.verb == "deployed" and clause.passive and values.region(rest):
        assign(reading, subject, clause.rest)
        return
    known = values.status(clause.verb)
    if known is None:
        return
    first = clause.rest.partition(" ")[0].lower()
    if not clause.rest or clause.passive or first in grammar.PREPOSITIONS or first in ("today", "this"):
        target: Phrase | None = subject
    else:
        deployed = _TRANSITION.match(clause.rest) if clause.verb in ("deployed", "released") else None
        if deployed and (release := values.release(deployed["what"])) and (target := reading.phrase(deployed["new"])):
            state_version(reading, target, *release)
            return
        target = reading.phrase(clause.rest.removesuffix(" today"))
        if (
            target
            and target.bare
            and not any(map(str.isdigit, target.text))
            and clause.verb not in ("enabled", "disabled", "on", "off")
        ):
            return
    if (
        target
        and target.words
        and not values.date(target.text)
        and target.head not in lexicon.RELATIVES
        and not target.words[0].endswith("ing")
    ):
        qualifier = (
            clause.rest if re.match(r"(?:in|on|for) \w+$", clause.rest) and not values.date(clause.rest[3:]) else ""
        )
        reading.state(target, "status", known[1], qualifier=qualifier)


def _hand(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if clause.verb in ("gave", "given") and clause.rest.startswith("up "):
        _leave(reading, subject, replace(clause, verb="quit", rest=clause.rest[3:].removeprefix("on ")))
    elif (
        clause.verb not in ("gave", "given", "passed")
        or clause.passive
        or subject.head == "owner"
        or re.match(r"\S*\d\S* (?:over |on )?to ", clause.rest)
    ):
        _transition(reading, subject, clause)


def _part(reading: Reading, subject: Phrase, clause: Clause) -> None:
    if subject.person and clause.rest.startswith("up"):
        partner = values.name(clause.rest.partition(" with ")[2], capitalised=True)
        reading.state(subject, "partner", partner or people.ANY, retracted=True)


CHANGES: dict[str, Frame] = {
    "change": _transition,
    "move": _transition,
    "reschedule": _transition,
    "upgrade": _transition,
    "rename": _transition,
    "hand": _hand,
    "take": _take,
    "replace": _replace,
    "promote": _promote,
    "join": _join,
    "leave": _leave,
    "part": _part,
    "turn": _turn,
    "mark": _mark,
    "finish": _finish,
}
