"""Noun phrases: whom or what a clause is about, and which of its attributes."""

from dataclasses import dataclass, replace

from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _lexicon as lexicon

_LINKS = grammar.words("of for on in at to with")
_ARTICLES = grammar.words("the our this a an")
_LONGEST_PHRASE = 6
_SYNONYM_ENDS = frozenset(phrase[-1] for phrase in lexicon.ATTRIBUTE_SYNONYMS)


@dataclass(frozen=True, slots=True)
class Phrase:
    """`owner`'s `words`: "Ana's work email", "the billing service", or a person alone."""

    owner: str = ""
    words: tuple[str, ...] = ()
    """As written, with synonyms replaced."""
    of: tuple[str, ...] = ()
    """What a preposition attaches: "worker" in "log level for the worker"."""
    bare: bool = False
    """It has no article, so it may be a name."""
    renewed: bool = False
    added: bool = False

    @property
    def head(self) -> str:
        return self.words[-1].lower() if self.words else ""

    @property
    def expects(self) -> str:
        """The sort of value that it takes, if it names an attribute."""
        if "favorite" in self.words or "preferred" in self.words:
            return "word"
        return lexicon.ATTRIBUTES.get(self.head, "")

    @property
    def text(self) -> str:
        thing = " ".join((*self.of, *self.words))
        return f"{self.owner}'s {thing}" if self.owner and thing else self.owner or thing

    @property
    def person(self) -> str:
        """Its name, if it could be a person."""
        if not self.words:
            return self.owner
        if self.of:
            return ""
        if self.head in lexicon.RELATIVES:
            return self.text
        if not self.bare:
            named = self.words[-1][0].isupper() and self.words[0].lower() in lexicon.RELATIVES
            return self.words[-1] if named else ""
        return self.text if _is_name(self.words) else ""


def _is_name(words: tuple[str, ...]) -> bool:
    if len(words) > 3 or (len(words) > 1 and not words[-1][0].isupper() and words[0].lower() not in ("dr", "dr.")):
        return False
    return all(
        word.replace("-", "").replace("'", "").rstrip(".").isalpha()
        and not (word.isupper() and len(word) > 2)
        and word.lower() not in lexicon.ATTRIBUTES
        and word.lower() not in _THINGS
        for word in words
    )


_THINGS = (lexicon.CLASSIFIERS | lexicon.ENVIRONMENTS | lexicon.EVENTS | lexicon.CATEGORIES.keys()) - {
    "dr",
    "mr",
    "mrs",
    "ms",
    "prof",
}


def phrase(words: list[str], speaker: str, other: str) -> Phrase | None:
    """Reads a whole noun phrase. "my" is `speaker`'s, and "his" or "her" is `other`'s."""
    if not words:
        return None
    first = words[0].lower()
    owner, bare = "", False
    if first in ("my", "his", "her", "their"):
        owner = speaker if first == "my" else other
        if not owner:
            return None
        words = words[1:]
    elif first in _ARTICLES:
        if first in ("a", "an"):
            return None
        words = words[1:]
    else:
        bare = True
    words = _with_synonyms(words)
    kept: list[str] = []
    attached: list[str] = []
    into, renewed, added = kept, False, False
    for word in words:
        lower = word.lower()
        if lower in _LINKS and kept:
            into = attached
        elif into is attached and (lower in _ARTICLES or lower == "my"):
            owner = owner or (speaker if lower == "my" else "")
        elif into is attached and lower == "me" and speaker:
            owner = speaker
        elif lower in grammar.ADDING:
            added = True
        elif lower in grammar.EMPTY_MODIFIERS and (word.islower() or not into):
            renewed |= lower in grammar.RENEWING
        elif (
            lower in grammar.FUNCTION_WORDS
            or lower in grammar.FORMER
            or (lower in grammar.REPORTING and word != "Hope")
        ):
            if not (into and len(word) == 1 and word.isupper() and word != "I"):
                return None
            into.append(word)
        elif not (word[0].isalnum() or (word[0] in "#@_/.$" and word[1:2].isalnum())):
            return None
        elif lower.endswith(("'s", "s'")):
            name = word[:-2] if lower.endswith("'s") else word[:-1]
            holder = " ".join((*into, name))
            owner = f"{owner}'s {holder}" if owner else holder
            into.clear()
        else:
            into.append(word)
    if not kept or len(kept) + len(attached) > _LONGEST_PHRASE or (into is attached and not attached and not owner):
        return None
    if _counts(kept[0]) and (len(kept) > 1 or attached) and (bare or not kept[0][0].isdigit()):
        return None
    if kept[-1].lower() in lexicon.VAGUE_NOUNS and not (owner and len(kept) > 1):
        return None
    found = Phrase(owner, tuple(kept), tuple(attached), bare and not owner, renewed, added)
    if found.head in ("residence", "landline") and len(kept) == 1 and not owner and not attached and speaker:
        return replace(found, owner=speaker)
    if len(kept) == 1 and owner and (meant := lexicon.PERSONAL_SYNONYMS.get(found.head)) and owner[-1].isalpha():
        return replace(found, words=(meant,))
    return found


def _counts(word: str) -> bool:
    return word.lower() in lexicon.NUMBERS or word.replace(",", "").strip("$%").isdigit()


def _with_synonyms(words: list[str]) -> list[str]:
    lower = [word.lower() for word in words]
    if _SYNONYM_ENDS.isdisjoint(lower):
        return words
    result: list[str] = []
    at = 0
    while at < len(words):
        for length in (3, 2, 1):
            key = tuple(lower[at : at + length])
            meant = lexicon.ATTRIBUTE_SYNONYMS.get(key)
            # One noun is an attribute only as the head: "job" in "my job", not in "the job queue" or "the backup job".
            is_head = at + length >= len(words) or lower[at + length] in _LINKS
            alone = at == 0 or lower[at - 1].endswith("'s") or lower[at - 1] in grammar.EMPTY_MODIFIERS
            if meant and (
                len(key) > 1 or meant == ("favorite",) or (is_head and (alone or key[0] not in ("job", "home")))
            ):
                result += meant
                at += len(key)
                break
        else:
            result.append(words[at])
            at += 1
    return result


def stem(word: str) -> str:
    """The form in which a word of a subject or an attribute is compared."""
    word = word.lower().removesuffix("'s").strip("#.@")
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is", "res")):
        word = word[:-3] + "y" if word.endswith("ies") else word[:-1]
    return lexicon.TOPIC_SYNONYMS.get(word, word)


def stems(text: str) -> list[str]:
    """Compounds are split, so that `MAX_RETRIES` is "max retries"; identifiers such as `OPS-412` are not."""
    found: list[str] = []
    for word in text.replace("_", " ").split():
        splits = ("-" in word or "." in word) and word.lower() not in lexicon.TOPIC_SYNONYMS
        if splits and not any(map(str.isdigit, word)):
            found += map(stem, word.replace("-", " ").replace(".", " ").split())
        else:
            found.append(stem(word))
    return found
