"""Reading a message clause by clause, carrying pronouns and mood from one to the next."""

import re
from dataclasses import replace
from datetime import datetime
from itertools import islice

from memwell.intake import Draft, ProposedFact
from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _idioms as idioms
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._assignments import assign
from memwell_plugs.facts._changes import CHANGES
from memwell_plugs.facts._clauses import Clause, parse
from memwell_plugs.facts._people import aged, employed
from memwell_plugs.facts._phrases import Phrase
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._sentences import BLANK, Piece, Sentence, sentences
from memwell_plugs.facts._states import STATES

MAX_FACTS = 64
MAX_SENTENCES = 5000
_MAX_CLAUSE_CHARS = 300
_SETTING = re.compile(r"(?:in|on|for|at|during) (?:the )?([\w-]+(?: [\w-]+)??)(?:$| (?=(?:the|our|my|i|we) ))", re.I)
_ADDING = re.compile(r"\b(?:too|also|as well)\b", re.I)
_LASTING = re.compile(r"these days|nowadays|no longer|any ?more|for good", re.I)
_MENTION = re.compile(
    r"\b(?:my (?:new )?|new |wrong )(?:\w+ )?(?:e-?mail(?: address)?|number|phone|mobile|cell|address)(?= earlier$|$)",
    re.I,
)
_FIRST_DAY = re.compile(
    r"(?:(?:today )?(?:is|was) |(?:i )?(?:just )?had )?(?:my )?first (?:day|week) (?:at|with) (.+)", re.I
)
_REPORTED = re.compile(
    r"(?:[\w.]+ ){1,3}(?:says|confirmed|confirms|announced|told (?:me|us)|let me know) (?:that )?", re.I
)
_FIRST_PERSON = re.compile(r"\b(?:i|we|s?he|they)\b", re.I)
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)?")
_PRONOUN = re.compile(r"\b(?:s?he|his|her|they|their)\b", re.I)
_IMPERSONAL_CHANGES = grammar.words("change move reschedule upgrade hand rename finish mark turn promote")
_IMPERSONAL = grammar.words("that this there you here what which who these those everything nothing something")


def read(draft: Draft, speaker: str) -> list[ProposedFact]:
    reading = Reading(draft, speaker)
    earlier = ""
    for sentence in islice(sentences(draft.text), MAX_SENTENCES):
        before = len(reading.facts)
        if sentence.pieces:
            _sentence(reading, sentence, earlier)
        elif not grammar.STAGING.isdisjoint(sentence.text.lower().split()[:3]):
            reading.leftover = True
            break
        reading.leftover |= not sentence.whole
        if reading.facts and grammar.DISOWNED.search(sentence.text):
            # "Just kidding" takes back its own sentence, or the one before if it stands alone.
            start = reading.facts[-1].span if len(sentence.text) < 30 else None
            reading.facts[:] = [fact for fact in reading.facts[:before] if fact.span != start]
        if len(reading.facts) >= MAX_FACTS:
            reading.leftover = True
            break
        earlier = sentence.text
    facts = reading.facts[:MAX_FACTS]
    # Of two values that one message gives a fact, the last is its word on it.
    facts = list({_slot(fact): fact for fact in facts}.values())
    return facts if reading.leftover else [replace(fact, exhaustive=True) for fact in facts]


def _slot(fact: ProposedFact) -> tuple[object, ...]:
    alone = fact.many or fact.retracted or not fact.changed
    return fact.topic, fact.details, fact.retracted, fact.comparable if alone else ""


def _sentence(reading: Reading, sentence: Sentence, earlier: str) -> None:
    reading.setting, reading.subject = (), None
    pieces, skip = sentence.pieces, False
    for at, piece in enumerate(pieces):
        if skip:
            skip = False
            continue
        before = len(reading.facts)
        following = pieces[at + 1] if at + 1 < len(pieces) else None
        if len(piece.text) <= _MAX_CLAUSE_CHARS and BLANK not in piece.text:
            skip = _piece(reading, piece, following, sentence, earlier)
        if len(reading.facts) > before:
            continue
        lower = piece.text.lower().split()
        reading.leftover |= not grammar.PLEASANTRIES.issuperset(lower)
        if following and following.before == ":" and following.text.lower().startswith(("i ", "i'", "my ", "we ")):
            if at == 0 and piece.text.istitle() and len(lower) == 1 and lower[0] not in grammar.HEADINGS:
                reading.speaker = piece.text
            elif not grammar.CITATIONS.isdisjoint(lower):
                reading.speaker = ""
        if not grammar.REPORTING.isdisjoint(lower) and _introduces_speech(lower, following):
            # After "Bao wrote:", "I" is Bao to the end of the message.
            reading.speaker = ""
            return


def _introduces_speech(lower: list[str], following: Piece | None) -> bool:
    if following is None:
        return lower[-1].endswith(":")
    return following.before == ":" or (lower[-1] in grammar.REPORTING and not following.opener)


def _piece(reading: Reading, piece: Piece, following: Piece | None, sentence: Sentence, earlier: str) -> bool:
    """Reads one piece, and says whether it took the next one along."""
    text = piece.text
    first = text.partition(" ")[0].lower()
    if first in _IMPERSONAL and first != "you":
        return False
    if (reported := _REPORTED.match(text)) and not _FIRST_PERSON.search(text, reported.end()):
        text = text[reported.end() :]
        first = text.partition(" ")[0].lower()
    if text.lower().startswith("no more "):
        text, first = f"no more using {text[8:]}", "no"
    if first in grammar.PREPOSITIONS and "now" not in piece.opener and (setting := _SETTING.match(text)):
        if not values.date(setting[1]) or setting[1].endswith("s"):
            reading.setting = tuple(setting[1].split())
        text = text[setting.end() :]
        if not text:
            return False
    if first in idioms.REQUEST_OPENERS:
        _set_mood(reading, piece, sentence, earlier)
        if idioms.request(reading, grammar.ASIDES.sub("", text)):
            return False
    if "first " in text.lower() and (job := _FIRST_DAY.match(text)) and reading.me:
        _set_mood(reading, piece, sentence, earlier)
        reading.changed = True
        return employed(reading, reading.me, grammar.ASIDES.sub("", job[1]).partition(" was ")[0]) and False
    if text.lower().endswith(("mail", "number", "phone", "mobile", "cell", "address", "earlier")) and (
        named := _MENTION.search(text)
    ):
        reading.focus = reading.phrase(f"my {named.group().lower().removeprefix('my ').removeprefix('wrong ')}")
    if "=" in text:
        _set_mood(reading, piece, sentence, earlier)
        if idioms.setting(reading, grammar.ASIDES.sub("", text)):
            return False
    clause = parse(text)
    if clause is not None and clause.sense and _clause(reading, clause, piece, sentence, earlier):
        return False
    if clause is None and (first in ("my", "the", "our", "about", "re") or " came " in text):
        # An unknown verb still leaves something for "it" to mean.
        reading.focus = reading.phrase(text.partition(" came ")[0].removeprefix("about ")) or reading.focus
    if clause is not None and not (following and following.before in (":", "=")):
        return False
    return _fragment(reading, text, piece, following, sentence, earlier)


def _set_mood(reading: Reading, piece: Piece, sentence: Sentence, earlier: str) -> None:
    reading.span, reading.since, reading.negated, reading.adding = piece.span, None, False, False
    reading.changed = bool(
        grammar.CHANGED.search(sentence.text) or (len(earlier) < 40 and grammar.CHANGED.search(earlier))
    )
    reading.lasting = bool(_LASTING.search(sentence.text))
    reading.hedged = bool(grammar.HEDGED.search(sentence.text))


def _clause(reading: Reading, clause: Clause, piece: Piece, sentence: Sentence, earlier: str) -> bool:
    """Reads a clause with a verb, and says whether its subject made sense."""
    subject = _subject(reading, clause, piece, sentence, earlier)
    if subject is None:
        return False
    reading.subject = subject
    if subject.words and subject.person and not subject.expects:
        reading.other = subject.person
    if subject.words and subject.head not in lexicon.RELATIVES:
        reading.focus = subject
    change = CHANGES.get(clause.sense)
    frame = change or STATES.get(clause.sense)
    if frame is None or (change and clause.negated):
        return True
    _set_mood(reading, piece, sentence, earlier)
    if "used" in clause.adverbs and clause.sense in ("like", "use") and not (reading.lasting or reading.changed):
        return True  # "I used to love hiking" is often said by someone who still does
    if change:
        reading.changed = True
    elif clause.negated:
        reading.negated = True
    rest = f" {clause.rest}"
    # "Due next week" has its value there; "moving to Ghent next week" has not happened.
    not_now = grammar.NOT_NOW.search(rest)
    if not_now and not f" to{rest[: not_now.start()]}".endswith((" due ", " to ", " until ", " by ")):
        return True
    if long_ago := grammar.LONG_AGO.search(rest):
        reading.since = _since(long_ago, reading.draft.said_at)
        rest = rest[: long_ago.start()] + rest[long_ago.end() :]
    additive = "also" in clause.adverbs or _ADDING.search(rest)
    reading.adding = bool(additive) and clause.sense in ("work", "be", "use", "have", "live", "join", "prefer", "own")
    reading.adding &= not subject.words or bool(subject.person) or "also" in clause.adverbs
    clause.rest = grammar.ASIDES.sub("", rest).strip()
    frame(reading, subject, clause)
    return True


def _subject(reading: Reading, clause: Clause, piece: Piece, sentence: Sentence, earlier: str) -> Phrase | None:
    words = clause.subject
    if not words:
        # Chat drops "I" at the start. Later in a sentence, the subject is one that went before, known or not.
        mine = clause.sense != "be" or "am" in clause.adverbs
        return reading.subject or (reading.me if mine and not clause.verb.endswith("s") else None)
    if not reading.other and _PRONOUN.fullmatch(words[0]):
        # "Ran into Aroha. She is …": the one name mentioned just before.
        before = f"{earlier} {sentence.text.partition(piece.text)[0]}"
        names = [name for name in _NAME.findall(before) if not values.date(name)]
        names = names or [word for word in before.lower().split() if lexicon.ATTRIBUTES.get(word) == "person"]
        reading.other = names[0] if len(set(names)) == 1 else ""
    if len(words) > 2 and words[-1] == "I" and words[-2] == "and":
        return reading.me
    found = reading.phrase(words)
    if (
        found is None
        and len(words) == 1
        and words[0].lower() in ("i", "we", "they")
        and clause.sense in _IMPERSONAL_CHANGES
    ):
        # Who moved the deadline does not matter.
        return Phrase()
    if found and found.bare and len(found.words) == 2 and found.expects and _may_own(found.words[0]):
        # "Alice email is …"
        return (
            reading.phrase([f"{found.words[0]}'s", found.words[1]])
            if found.expects in ("email", "phone", "age") or found.head in ("birthday", "residence")
            else found
        )
    if (
        found
        and found.bare
        and len(found.words) == 1
        and found.renewed
        and found.head in ("number", "email", "phone", "address")
    ):
        return reading.phrase(["my", *words])
    return found


def _may_own(word: str) -> bool:
    return word.isalpha() and word[0].isupper()


def _fragment(
    reading: Reading, text: str, piece: Piece, following: Piece | None, sentence: Sentence, earlier: str
) -> bool:
    """A label with its value, a setting, or a bare value for the attribute just named."""
    labelled = following is not None and following.before in (":", "=", "->", "=>", "→")
    refers = reading.focus is not None and (
        piece.before in (":", "-", "–", "—") or "now" in piece.opener or text.endswith(" now")
    )
    if (
        reading.theme in ("employer", "residence")
        and reading.subject
        and text.lower().startswith(("at ", "in ", "with "))
    ):
        _clause(reading, Clause([], "be", "", text, frozenset(), False), piece, sentence, earlier)
        return False
    if reading.focus and reading.focus.expects in ("email", "phone", "place") and not text.split()[0].isalpha():
        refers = True
    if text[0].isdigit() and text.endswith((" now", " today")) and "birthday" in f"{earlier} {sentence.text}".lower():
        _set_mood(reading, piece, sentence, earlier)
        who = reading.phrase("he") or reading.me
        return bool(who and aged(reading, who, grammar.ASIDES.sub("", text))) and False
    if text.istitle() and piece is sentence.pieces[0] and (who := reading.phrase(text)) and who.person:
        reading.subject = who
    elif (
        text.isdecimal()
        and reading.subject
        and reading.subject.person
        and len(sentence.pieces) > 2
        and piece is sentence.pieces[1]
    ):
        _set_mood(reading, piece, sentence, earlier)
        aged(reading, reading.subject, text)
    if not (labelled or refers or " due " in text):
        return False
    _set_mood(reading, piece, sentence, earlier)
    text = grammar.ASIDES.sub("", text)
    if following is not None and labelled and BLANK not in following.text:
        reading.span = (piece.span[0], following.span[1])
        value = grammar.ASIDES.sub("", following.text)
        if following.before == "=" and idioms.setting(reading, f"{text}={value}"):
            return True
        return (following.before != "=" or text[0].isalpha()) and idioms.label(reading, text, value)
    if " due " in text:
        clause = parse(text.replace(" due ", " is due ", 1))
        if clause is not None:
            _clause(reading, clause, piece, sentence, earlier)
    elif refers and reading.focus is not None:
        assign(reading, reading.focus, text)
    return False


def _since(match: re.Match[str], now: datetime) -> datetime | None:
    """When a change happened, if in an earlier year. A recent one counts from when it was told."""
    count = (match["count"] or "").lower()
    years = int(count) if count.isdecimal() and len(count) < 3 else lexicon.NUMBERS.get(count, 3)
    year = int(match["year"]) if match["year"] else now.year - years
    return (
        now.replace(year=year, month=1, day=1, hour=0, minute=0, second=0, microsecond=0)
        if 0 < year < now.year
        else None
    )
