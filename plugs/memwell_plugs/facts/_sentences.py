"""Cutting a text into the clauses that its writer asserts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from memwell_plugs.facts import _grammar as grammar

_LONGEST_SENTENCE = 2000
_LONGEST_QUOTED_NAME = 4

# Every alternative is bounded or consumes what it scans, so that unbalanced marks cost linear time.
_QUOTED = re.compile(
    r"```[\s\S]*?(?:```|\Z)|^[ \t]*>.*|\"[^\"\n]{0,600}+\"|“[^“”]{0,600}+”|«[^«»]{0,600}+»"
    r"|(?<![\w'])['‘](?:[^'‘\n]|(?<=\w)'(?=\w)){1,300}'(?!\w)",
    re.M,
)
# A pattern that opens with a set of characters, and only then looks behind, lets the engine skip to them.
_QUOTE_MARK = re.compile(r"[\"“«`>‘'](?<!\w')")
_SENTENCE_END = re.compile(r"[.!?…\n](?:(?<=\n)|(?<![.!?…].)[.!?…]*+(?=[\s)]|$))")
_JOINTS = (
    "and(?! (?:his|her|their|my|the) (?:family|wife|husband|partner|kids) )",
    "so(?! much)",
    r"since(?= (?:i|we|my|the|he|she|it)\b)",
    "until(?= (?:i|we|you|it|he|she|they) )",
    "now that",
    *grammar.words("but because cause although which who while when if unless lol haha btw anyway"),
)
_BREAK = re.compile(
    r"(?:,(?! ?\d{4}\b)|;|(?<!\[secret):| [-–=]| -?->| =>| →) +|—| \((?!\d{3}\))|(?<!\d{3})\)"
    rf"| (?=(?:{'|'.join(_JOINTS)}) )",
    re.I,
)
_BREAK_SIGN = re.compile(r"[-,;:–—=→()]")
_BREAK_WORDS = frozenset(re.split(r"\W", joint)[0] for joint in _JOINTS)
_DECORATION = re.compile(
    r"[*`\"“”\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]|(?<!\S)[:;]-?[()DP](?!\S)|^\s*(?:[-•#]+|\d+\)) "
)
_DECORATION_SIGN = re.compile(r"[-•#):;*`\"“”\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]")
_CONDITION = re.compile(r"(?:if|unless) (?!(?:you|u|anyone|anybody|that helps|needed)\b)|when \w+ (?:was|were) ", re.I)
"""A clause that takes the one before it out of the present. "If you need me" is only a courtesy."""
_MARKS = re.compile(r"[\d@:='](?:(?<!')|s\b(?<!hat's)(?<!here's)(?<![Ll]et's))")
_TRIGGERS = (
    (grammar.BE | grammar.words("has have was were got used longer its number email address stop always never"))
    | grammar.words("i'm im i've ive we're we've they're hes shes i'd isn't isnt aren't me due first answer reply")
    | grammar.words("respond write be keep give use switch don't dont doesn't doesnt can't cant")
    | {*grammar.BASE_FORMS, *grammar.PRESENT_FORMS, *grammar.PAST_FORMS, *grammar.ONGOING, *grammar.REPORTING}
)
_EMPTY_SUBJECTS = grammar.words("that this there you what which who these those to")
_CONJUNCTIONS = grammar.words("because cause since although")
BLANK = "\x00"
"""Stands where somebody else's words were."""


@dataclass(slots=True)
class Piece:
    """A clause or a fragment, without the words that only open it."""

    text: str
    span: tuple[int, int]
    opener: str
    before: str
    """The punctuation that separates it from the piece before."""


@dataclass(slots=True)
class Sentence:
    text: str
    pieces: list[Piece]
    whole: bool
    """Nothing was left out as unasserted."""


def sentences(text: str) -> Iterator[Sentence]:
    """Each sentence with its asserted pieces: none of a question, a supposition or a quotation."""
    text = text.replace("’", "'")
    if _QUOTE_MARK.search(text):
        text = _QUOTED.sub(_blank, text)
    start = 0
    for end in _SENTENCE_END.finditer(text):
        stop = end.start()
        if end.group() == "." and _abbreviates(text[max(start, stop - 8) : stop]):
            continue
        if stop > start:
            yield _sentence(text, start, stop, "?" in end.group())
        start = end.end()
    if start < len(text):
        yield _sentence(text, start, len(text), False)


def _blank(match: re.Match[str]) -> str:
    quoted = match.group()
    inside = quoted[1:-1].lower().split()
    is_name = len(inside) <= _LONGEST_QUOTED_NAME and not any(
        word in grammar.AUXILIARIES or word in grammar.CONTRACTIONS or word in ("i", "my", "we") for word in inside
    )
    if is_name and quoted[0] in "\"“'‘«":
        return f" {quoted[1:-1]} " if quoted[-2] not in ".!?" else f" {quoted[1:-1]}\n"
    return BLANK * (len(quoted) - 1) + ("\n" if quoted[-2:-1] in (".", "!", "?") else BLANK)


def _abbreviates(before: str) -> bool:
    word = before.rpartition(" ")[2]
    return (word.lower() in grammar.ABBREVIATIONS and word != "no") or (
        len(word) == 1 and word.isupper() and word != "I"
    )


def _sentence(text: str, start: int, stop: int, question: bool) -> Sentence:
    if stop - start > _LONGEST_SENTENCE:
        return Sentence("", [], False)
    raw = text[start:stop]
    lower = raw.lower()
    tokens = lower.replace(",", " ").split()
    paraphrased = _may_be_paraphrased(lower, tokens) and grammar.PARAPHRASED.search(raw)
    if not paraphrased and _is_small_talk(raw, tokens):
        return Sentence(raw, [], grammar.PLEASANTRIES.issuperset(tokens))
    decorated = _DECORATION_SIGN.search(raw) and _DECORATION.search(raw)
    cuts = _BREAK.finditer(raw) if _BREAK_SIGN.search(raw) or not _BREAK_WORDS.isdisjoint(tokens) else ()
    pieces: list[Piece] = []
    at, before, opener = 0, "", ""
    for cut in (*cuts, None):
        end = cut.start() if cut else len(raw)
        words = (_DECORATION.sub("", raw[at:end]) if decorated else raw[at:end]).split()
        if words and words[0].lower() in _CONJUNCTIONS and len(words) > 2:
            del words[0]
        body = " ".join(words)
        if paraphrased:
            body = grammar.PARAPHRASED.sub(lambda found: grammar.PARAPHRASES.get(found[0].lower(), found[0]), body)
        if opening := grammar.OPENERS.match(body):
            opener += opening.group().lower() + " "
            body = body[opening.end() :]
        if body:
            first = body.partition(" ")[0].lower()
            asks = first in grammar.QUESTION_OPENERS and (question or (not opener and _inverted(body)))
            if pieces and len(body) < 24 and grammar.QUESTION_TAGS.match(body):
                return Sentence(raw, [], False)
            if pieces and _CONDITION.match(body):
                pieces.pop()
            if asks or _supposes(body):
                return Sentence(raw, pieces if asks or not question else [], False)
            if pieces and body.lower() in ("right", "correct", "no") and cut is None and before == ",":
                return Sentence(raw, [], False)
            pieces.append(Piece(body, (start + at, start + end), opener, before))
            opener = ""
        if cut:
            # A greeting does not part a colon from what it introduces.
            greeted = before == ":" and opener.strip() in grammar.GREETINGS
            at, before = cut.end(), before if greeted else cut.group().strip()
    return Sentence(raw, [] if question else pieces, not question)


def _may_be_paraphrased(lower: str, words: list[str]) -> bool:
    wordings = grammar.PARAPHRASES_WITH
    return not wordings.keys().isdisjoint(words) and any(
        wording in lower for word in wordings.keys() & words for wording in wordings[word]
    )


def _is_small_talk(raw: str, words: list[str]) -> bool:
    """The cheap test that spares most sentences of a chat: no value, and no verb with a subject worth a fact."""
    if _MARKS.search(raw):
        return False
    return _TRIGGERS.isdisjoint(words) or all(
        word not in _TRIGGERS or (at and words[at - 1] in _EMPTY_SUBJECTS) for at, word in enumerate(words)
    )


def _inverted(body: str) -> bool:
    """Whether a clause with no question mark has a question's word order."""
    first, _, rest = body.lower().partition(" ")
    if first in ("have", "has", "got", "am", "was", "will"):
        return rest.partition(" ")[0] in ("i", "you", "we", "he", "she", "they", "the", "my")
    return first not in ("which", "who") and not rest.startswith("not ")


def _supposes(body: str) -> bool:
    match = grammar.SUPPOSING.match(body)
    if match is None:
        return False
    # A heading such as "Plan:" supposes; the same word in "plan price is 9" does not.
    return match.end() == len(body) or match.group().lower() not in (
        "plan",
        "the plan",
        "goal",
        "proposal",
        "idea",
        "write",
    )
