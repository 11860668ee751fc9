"""Reading one piece of a sentence: a clause with its mood, or a fragment that leans on what came before."""

import re
from dataclasses import replace
from datetime import datetime

from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _idioms as idioms
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts import _references as references
from memwell_plugs.facts import _values as values
from memwell_plugs.facts._assignments import assign
from memwell_plugs.facts._changes import CHANGES
from memwell_plugs.facts._clauses import Clause, parse
from memwell_plugs.facts._people import aged
from memwell_plugs.facts._reading import Reading
from memwell_plugs.facts._sentences import BLANK, Piece
from memwell_plugs.facts._states import STATES

_SETTING = re.compile(r"(?:in|on|for|at|during) (?:the )?([\w-]+(?: [\w-]+)??)(?:$| (?=(?:the|our|my|i|we) ))", re.I)
_ADDING = re.compile(r"\b(?:too|also|as well)\b", re.I)
_REPORTED = re.compile(
    r"(?:[\w.]+ ){1,3}(?:says|confirmed|confirms|announced|told (?:me|us)|let me know) (?:that )?"
    r"(?!that )(?!.*\b(?:i|we|s?he|they)\b)",
    re.I,
)
"""A report whose words do not depend on who says them: "the landlord says rent is due on the 5th"."""
_IMPERSONAL = grammar.words("that this there here what which who these those everything nothing something")
_ADDITIVE_SENSES = grammar.words("work be use have live join prefer own")
_LISTING_SENSES = grammar.words("like dislike speak")
_PLACE_PART = re.compile(r"(?:[A-ZÀ-Þ\d][\w.'-]* ?){1,3}")
_LIST_ITEM = re.compile(r"(?!\w+(?:ly|ed)\b)[\w-]+(?: [\w-]+)?")
_LABEL_MARKS = (":", "=", "->", "=>", "→")
_UNSTATED_YEARS = 3


def read_piece(reading: Reading, piece: Piece, following: Piece | None) -> int:
    """Returns how many pieces it read: a label takes its value along."""
    text = _core(reading, piece)
    if text and _continues(reading, text, piece):
        return 1
    if not text or idioms.read(reading, text):
        return 1
    clause = parse(text)
    if clause is not None and clause.sense and _read_clause(reading, clause):
        return 1
    references.note_unread(reading, text)
    if following and following.before in _LABEL_MARKS and BLANK not in following.text:
        reading.take_mood()
        reading.span = (piece.span[0], following.span[1])
        if idioms.label(reading, _plain(text), following.before, _plain(following.text)):
            return 2
        reading.span = piece.span
    if clause is None:
        _read_fragment(reading, text, piece)
    return 1


def _continues(reading: Reading, text: str, piece: Piece) -> bool:
    """Reads the rest of a value ("Portland, Oregon") or of a list, which a comma or "and" had cut off."""
    last = reading.facts[-1] if reading.facts else None
    if last is None or last.span is None or not 0 <= piece.span[0] - last.span[1] <= len(", "):
        return False
    joined = piece.opener.strip() == "and"
    if piece.before == "," and not piece.opener and last.kind in ("street", "town") and _PLACE_PART.fullmatch(text):
        comparable = f"{last.comparable} {text.lower()}"
        span = (last.span[0], piece.span[1])
        reading.facts[-1] = replace(last, value=f"{last.value}, {text}", comparable=comparable, span=span)
        return True
    if reading.listing and (joined or piece.before == ",") and _LIST_ITEM.fullmatch(text) and parse(text) is None:
        lead = "allergic to " * reading.listing.rest.startswith("allergic to ")
        return _read_clause(reading, replace(reading.listing, rest=lead + text))
    return False


def _core(reading: Reading, piece: Piece) -> str:
    """The piece from its subject on, or nothing if it cannot be about anything in particular."""
    text = piece.text
    first = text.partition(" ")[0].lower()
    if (
        first == "who"
        and not text.startswith(("who are", "who have"))
        and (name := references.name_before(reading, text))
    ):
        return name + text[3:]
    if first in _IMPERSONAL:
        reading.subject = None
        return ""
    if reported := _REPORTED.match(text):
        return text[reported.end() :]
    if first in grammar.PREPOSITIONS and "now" not in piece.opener and (setting := _SETTING.match(text)):
        if not values.date(setting[1]) or setting[1].endswith("s"):
            reading.setting = (first, *setting[1].split())
        return text[setting.end() :]
    return text


def _plain(text: str) -> str:
    return grammar.ASIDES.sub("", text)


def _read_clause(reading: Reading, clause: Clause) -> bool:
    """Says whether its subject made sense."""
    subject = references.subject_of(reading, clause)
    if subject is None:
        return False
    change = CHANGES.get(clause.sense)
    frame = change or STATES.get(clause.sense)
    rest = f" {clause.rest}"
    if frame is None and " about " in rest:
        references.note_unread(reading, rest.strip())
    if frame is None or (change and clause.negated) or _is_not_now(rest):
        return True
    reading.take_mood()
    if (
        "used" in clause.adverbs
        and clause.sense in ("like", "use")
        and not (reading.mood.lasting or reading.mood.changed)
    ):
        return True  # "I used to love hiking" is often said by someone who still does
    if change:
        reading.mood.changed = True
    reading.negated = clause.negated
    if long_ago := grammar.LONG_AGO.search(rest):
        reading.since = _since(long_ago, reading.draft.said_at)
        rest = rest[: long_ago.start()] + rest[long_ago.end() :]
    adds = "also" in clause.adverbs or bool(subject.person and _ADDING.search(rest))
    reading.adding = adds and clause.sense in _ADDITIVE_SENSES
    clause.rest, before = _plain(rest).strip(), len(reading.facts)
    frame(reading, subject, clause)
    lists = clause.sense in _LISTING_SENSES or clause.rest.startswith("allergic to ")
    reading.listing = clause if lists and len(reading.facts) > before else None
    return True


def _is_not_now(rest: str) -> bool:
    """In "due next week" the future is the value; in "moving to Ghent next week" it is when the value will hold."""
    found = grammar.NOT_NOW.search(rest)
    return found is not None and not f" to{rest[: found.start()]}".endswith((" due ", " to ", " until ", " by "))


def _since(match: re.Match[str], now: datetime) -> datetime | None:
    """When a change happened, if in an earlier year. A recent one counts from when it was told."""
    count = (match["count"] or "").lower()
    years = int(count) if count.isdecimal() and len(count) < 3 else lexicon.NUMBERS.get(count, _UNSTATED_YEARS)
    year = int(match["year"]) if match["year"] else now.year - years
    return datetime(year, 1, 1, tzinfo=now.tzinfo) if 1 < year < now.year else None


def _read_fragment(reading: Reading, text: str, piece: Piece) -> None:
    """A piece with no verb: "report due Friday", "now at Tidewell", or a value for the attribute just named."""
    focus, who = reading.focus, reading.subject
    if " due " in text:
        if clause := parse(text.replace(" due ", " is due ", 1)):
            _read_clause(reading, clause)
    elif reading.theme in ("employer", "residence") and text.lower().startswith(("at ", "in ", "with ")):
        _read_clause(reading, Clause([], "be", "", text, frozenset({"am"}), passive=False))
    elif text[0].isdigit() and who and who.person and _is_age(reading, text, piece):
        reading.take_mood()
        aged(reading, who, _plain(text))
    elif who and who.person and piece.before in (",", "(") and text.startswith(("age ", "aged ")):
        if reading.sentence.lstrip().startswith(who.text) and reading.sentence.rstrip(" )").endswith(text):
            reading.take_mood()
            aged(reading, who, text.partition(" ")[2])
    elif focus is not None:
        is_contact = focus.expects in ("email", "phone", "place") and not text.partition(" ")[0].isalpha()
        if is_contact or piece.before in (":", "-", "–", "—") or "now" in piece.opener or text.endswith(" now"):
            reading.take_mood()
            assign(reading, focus, _plain(text))


def _is_age(reading: Reading, text: str, piece: Piece) -> bool:
    """As in "Carmen, 52, runs the shop" and "had my birthday, 30 now"."""
    if text.endswith((" now", " today")):
        return "birthday" in f"{reading.earlier} {reading.sentence}".lower()
    who = reading.subject.text if reading.subject else ""
    return piece.before == "," and reading.sentence.lstrip().startswith(f"{who}, {text},")
