"""Reading typed relations from the words just before a name. Only plain assertions count."""

import re
from collections.abc import Iterator

from memwell.intake import Relation
from memwell_plugs.extraction import _lexicon as lexicon
from memwell_plugs.extraction._names import Mention

_REACH = 64
_WORDS = re.compile(r"[a-z]+|[^\sa-z'’,]")
_CLAUSE_START = re.compile(r"[.!?;\n]")
_QUESTION = re.compile(r"[^.!?;,\n]{0,200}\?")
_ROLE_AFTER = re.compile(
    r"(?: is|,) (my|our|[^\W\d_]{2,30}(?=['’]s))(?:['’]s)? (?:([a-z]+) )??([a-z]+)(?=[,.;!]|$| and )"
)
_CONTACTS = {"email": "has_email", "phone": "has_phone"}
_CONTACT_WORDS = frozenset(
    {"s", "email", "e", "-", "mail", "address", "phone", "mobile", "cell", "number", "new", "work"}
)
_LINKS = frozenset({"is", "now", "at", ":", "(", "<"})
# A verb that fits two kinds of object.
_OTHER_OBJECTS = {("attended", "place"): "visited", ("manages", "person"): "manages"}
_THINGS = ("thing", "technology", "organization", "project")


def find_relations(prose: str, mentions: list[Mention], me: str | None) -> Iterator[Relation]:
    """The relations that end at each of the ordered `mentions`, whose kinds are refined on the way.

    `me` is who "I" is, if anyone.
    """
    previous = None
    for mention in mentions:
        reach = max(mention.start - _REACH, 0)
        near = previous if previous and reach <= previous.end <= mention.start else None
        words = _WORDS.findall(prose[near.end if near else reach : mention.start].lower())
        found = _contact(words, mention, near, me) or _kin(words, mention, near, me) or _verb(words, mention, near, me)
        found = found or _role_after(prose, mention, me)
        if found and found.source != found.target and _is_asserted(prose, mention):
            yield found
        previous = mention


def _contact(words: list[str], mention: Mention, near: Mention | None, me: str | None) -> Relation | None:
    """Ana's email is …, my number is …, Ana <…>."""
    if mention.kind not in _CONTACTS:
        return None
    end = len(words)
    while end and (words[end - 1] in _CONTACT_WORDS or words[end - 1] in _LINKS):
        end -= 1
    owner = (near.name if near and words and near.kind not in _CONTACTS else None) if not end else None
    if end and words[end - 1] == "my":
        owner = me
    return Relation(owner, _CONTACTS[mention.kind], mention.name) if owner else None


def _kin(words: list[str], mention: Mention, near: Mention | None, me: str | None) -> Relation | None:
    """My sister Ana, Ben's dog Rex."""
    if words and words[-1] in ("named", "called", "is"):
        words = words[:-1]
    if not words or mention.kind not in ("person", "thing"):
        return None
    *ahead, noun = words
    relation = _role(noun, mention)
    while ahead and ahead[-1] in lexicon.RELATIVE_ADJECTIVES:
        ahead.pop()
    owner = me if ahead[-1:] in (["my"], ["our"]) else near.name if near and ahead == ["s"] else None
    return Relation(mention.name, relation, owner) if relation and owner else None


def _role_after(prose: str, mention: Mention, me: str | None) -> Relation | None:
    """Ana is my sister; Rex, Ben's dog."""
    match = _ROLE_AFTER.match(prose, mention.end) if mention.kind in ("person", "thing") else None
    if match is None or (match[2] and match[2] not in lexicon.RELATIVE_ADJECTIVES):
        return None
    owner = me if match[1] in ("my", "our") else match[1] if match[1][0].isupper() else None
    relation = _role(match[3], mention)
    return Relation(mention.name, relation, owner) if relation and owner else None


def _role(noun: str, mention: Mention) -> str | None:
    if noun in lexicon.PETS:
        mention.kind = "animal"
        return "pet_of"
    if noun in lexicon.RELATIVES:
        mention.kind = "person"
        return f"{lexicon.SAME_RELATIVE.get(noun, noun)}_of"
    return None


def _verb(words: list[str], mention: Mention, near: Mention | None, me: str | None) -> Relation | None:
    """I work at Tidewell, Ana met Ben."""
    if words and words[-1] == "the":
        words = words[:-1]
    for length in (3, 2, 1):
        if len(words) >= length and (verb := lexicon.VERBS.get(" ".join(words[-length:]))):
            break
    else:
        return None
    relation, kind = verb
    if mention.kind == "thing" and kind not in ("", "event"):
        mention.kind = kind
    if (relation, mention.kind) in _OTHER_OBJECTS:
        relation = _OTHER_OBJECTS[relation, mention.kind]
    elif mention.kind not in ((kind,) if kind else _THINGS):
        return None
    ahead = words[:-length]
    # "SQLite, using Python" has no finite verb, so it says nothing of SQLite.
    if not ahead and words[-length].endswith("ing"):
        return None
    while ahead and (ahead[-1] in lexicon.AUXILIARIES or (ahead[-1] == "was" and relation == "born_in")):
        ahead.pop()
    subject = (me if ahead[-1] in ("i", "we") else None) if ahead else near and near.name
    return Relation(subject, relation, mention.name) if subject else None


def _is_asserted(prose: str, mention: Mention) -> bool:
    clause = _CLAUSE_START.split(prose[max(mention.start - 2 * _REACH, 0) : mention.start])[-1]
    quoted = clause.count('"') % 2 or clause.count("“") > clause.count("”")
    supposed = not lexicon.UNREAL.isdisjoint(_WORDS.findall(clause.lower()))
    return not (quoted or supposed or _QUESTION.match(prose, mention.end))
