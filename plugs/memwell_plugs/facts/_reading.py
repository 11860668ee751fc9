"""What is known while one message is read, and the facts that it has yielded."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from memwell.intake import Draft, ProposedFact
from memwell_plugs._phones import mask
from memwell_plugs.facts import _grammar as grammar
from memwell_plugs.facts import _lexicon as lexicon
from memwell_plugs.facts._clauses import Clause
from memwell_plugs.facts._phrases import Phrase, phrase, stems
from memwell_plugs.facts._values import Value

_DOUBTFUL = 0.4
_IDENTIFIER = re.compile(r"[a-z]{2,}-\d+")
_RIGHT = ("correct", "right", "real", "actual")
_LINKS = grammar.words("for in on at during the of our my")
_LEAD_IN_CHARS = 40
_RELATIVES = frozenset(stems(" ".join(lexicon.RELATIVES)))


@dataclass
class Mood:
    """How a sentence is meant. Each part is read when it is first asked for, since most clauses yield no fact."""

    sentence: str = ""
    lead_in: str = ""

    @cached_property
    def changed(self) -> bool:
        return bool(grammar.CHANGED.search(f"{self.lead_in} {self.sentence}"))

    @cached_property
    def lasting(self) -> bool:
        """Said with "these days" or "no longer": a way of life, not where someone happens to be."""
        return bool(grammar.LASTING.search(self.sentence))

    @cached_property
    def hedged(self) -> bool:
        return bool(grammar.HEDGED.search(self.sentence))


@dataclass(slots=True)
class Reading:
    draft: Draft
    speaker: str
    """Who "I" is; empty in a document or after reported speech."""
    facts: list[ProposedFact] = field(default_factory=list)

    other: str = ""
    """Who "he" or "she" is."""
    focus: Phrase | None = None
    """What "it" is."""
    subject: Phrase | None = None
    """The last clause's subject, which the next may leave out."""
    listing: Clause | None = None
    """The last clause, if it may go on with more values: "allergic to nuts" and shellfish."""
    theme: str = ""
    """The attribute under discussion, which tells "she's in Cardiff now" from a trip."""

    sentence: str = ""
    earlier: str = ""
    """The sentence before."""
    opens_sentence: bool = False
    span: tuple[int, int] = (0, 0)
    setting: tuple[str, ...] = ()
    """Words of an opening such as "in production"."""
    mood: Mood = field(default_factory=Mood)
    adding: bool = False
    negated: bool = False
    since: datetime | None = None
    leftover: bool = False
    """Some words said more than the facts hold."""

    @property
    def me(self) -> Phrase | None:
        return Phrase(self.speaker) if self.speaker else None

    def take_mood(self) -> None:
        """The next fact is meant as the present sentence says."""
        self.since, self.negated, self.adding = None, False, False
        self.mood = Mood(self.sentence, self.earlier if len(self.earlier) < _LEAD_IN_CHARS else "")

    def phrase(self, text: str | list[str]) -> Phrase | None:
        """Reads a noun phrase, pronouns included."""
        words = text.split() if isinstance(text, str) else text
        lower = " ".join(words).lower()
        if lower in ("i", "me", "we", "mine", "myself"):
            return self.me
        if lower in ("he", "she", "him", "her", "they", "hers"):
            return Phrase(self.other) if self.other else None
        if lower in ("it", "the new one", "new one", "my new one", "the correct one", "the right one"):
            return self.focus
        if self.focus and self.focus.expects and lower in (f"the {word} {self.focus.expects}" for word in _RIGHT):
            return self.focus
        if lower.startswith("its ") and self.focus:
            found = phrase(words[1:], "", "")
            return found and Phrase(self.focus.owner, found.words, (*self.focus.of, *self.focus.words))
        return phrase(words, self.speaker, self.other)

    def state(
        self,
        about: Phrase,
        attribute: str,
        value: Value,
        *,
        qualifier: str = "",
        many: bool = False,
        retracted: bool = False,
        topic: str | None = None,
        optional: str = "",
    ) -> None:
        """Proposes a fact. With no `attribute`, the last words of `about` are the attribute.

        `topic` stands for the attribute in comparisons, and `optional` is a part of it that may go unsaid.
        """
        if (about.head in lexicon.UNSPECIFIC and attribute) or about.owner.rpartition(" ")[2] in lexicon.UNSPECIFIC:
            return
        if not about.text:
            return
        if attribute:
            subject = about.person or about.text
            words = stems(f"{subject} {attribute if topic is None else topic}")
        else:
            subject, attribute = _split(about, value)
            words = stems(f"{about.text} {topic or ''}")
        qualifier = " ".join((qualifier, *self.setting)).strip()
        words += (word for word in stems(qualifier) if word not in _LINKS)
        loose = set(stems(optional))
        if about.owner and about.owner == self.speaker and not about.person and _is_shared(about):
            loose.update(stems(self.speaker))
        if _IDENTIFIER.fullmatch(about.head) and not about.of:
            # "PLAT-7" says which thing it is, whatever noun goes before it.
            loose.update(word for word in stems(subject) if word.isalpha())
        essential = set(words) - loose - lexicon.CLASSIFIERS
        if len(essential) < 2 and not about.owner:
            essential = set(words) - loose
        if not essential:
            return
        shown, private = value.text, False
        if value.kind == "phone":
            phones = self.draft.settings.phones
            # A skipped number is no fact to show, but it still outdates the moment with the number before.
            shown, private = (shown, False) if phones == "raw" else ("" if phones == "skip" else mask(shown), True)
        comparable, kind = value.comparable, value.kind
        if kind == "sealed":
            if not (comparable := self._sealed(value.text)):
                return
            private, kind = True, "phone" if about.expects == "phone" else ""
        self.facts.append(
            ProposedFact(
                subject,
                " ".join(filter(None, (optional, attribute, qualifier))),
                shown,
                many=many or about.added or self.adding,
                retracted=retracted or self.negated,
                changed=self.mood.changed or about.renewed,
                confidence=_DOUBTFUL if self.mood.hedged else 1.0,
                kind=kind,
                comparable=comparable,
                private=private,
                topic=tuple(sorted(essential)),
                details=tuple(sorted((set(words) | loose) - essential)),
                family=self._family(
                    subject, words if topic else stems(about.head if attribute == "value" else attribute), essential
                ),
                valid_from=self.since,
                span=self.span,
            )
        )
        self.leftover |= bool(value.tail) and not qualifier
        self.theme = attribute

    def _family(self, subject: str, attribute: list[str], essential: set[str]) -> str:
        """What no shorter mention may leave out: the attribute's head, and whose it is."""
        if "taste" in attribute or "choice" in attribute or not attribute:
            return ""
        whose = [word for word in stems(subject) if word in _RELATIVES]
        mine = stems(self.speaker) if essential.issuperset(stems(self.speaker)) else []
        return " ".join((*mine, *whose, attribute[-1]))

    def _sealed(self, marker: str) -> str:
        """The comparable form of the secret behind the marker in the present clause."""
        candidates = [secret.value for secret in self.draft.secrets if secret.marker == marker]
        position = self.draft.text.count(marker, 0, self.span[0])
        return candidates[position].encode(errors="replace").hex() if position < len(candidates) else ""


def _split(about: Phrase, value: Value) -> tuple[str, str]:
    """Subject and attribute: Ana and work email; the worker and log level; the grant and deadline."""
    words = " ".join(about.words)
    if about.of:
        return Phrase(about.owner, about.of).text, words
    if about.owner:
        return about.owner, words
    if len(about.words) > 1 and (about.expects or value.kind == "sealed"):
        return " ".join(about.words[:-1]), about.words[-1]
    return words, "value"


def _is_shared(about: Phrase) -> bool:
    """Whether "my thesis" may come back as "the thesis". "My email" never does."""
    if not about.expects:
        return True
    return len(about.words) + len(about.of) > 1 and about.expects in ("date", "time", "status", "version", "amount")
