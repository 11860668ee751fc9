"""Which of two statements about one fact stands. A false supersession is worse than a missed one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from memwell._language.folding import fold
from memwell._models.proposed_fact import ProposedFact

_SURE = 0.5
_ARTICLES = frozenset({"the", "a", "an"})


@dataclass(frozen=True, slots=True)
class Statement:
    """A fact reduced to what is compared."""

    topic: str
    details: frozenset[str]
    parts: tuple[str, ...]
    kind: str = ""
    many: bool = False
    retracted: bool = False
    changed: bool = False
    doubtful: bool = False


class Verdict(Enum):
    """What a later statement does to an earlier one."""

    COEXISTS = auto()
    REPEATS = auto()
    SUPERSEDES = auto()
    CONFLICTS = auto()


def statement(fact: ProposedFact, digest: Callable[[str], str]) -> Statement:
    """`digest` hides the comparable form of a private value."""
    words = fact.topic or f"{fact.subject} {fact.attribute}".replace("_", " ").split()
    topic = " ".join(sorted({fold(word).removesuffix("'s") for word in words} - _ARTICLES))
    parts = fold(fact.comparable).split() if fact.comparable else ["_".join(fold(fact.value).split())]
    return Statement(
        topic,
        frozenset(map(fold, fact.details)),
        tuple(digest(part) if fact.private else part for part in parts if part),
        fact.kind,
        fact.many,
        fact.retracted,
        fact.changed,
        fact.confidence < _SURE,
    )


def same_value(one: Statement, other: Statement) -> bool:
    """ "Porto" is "Porto Portugal", and 19 March is 19 March 1990."""
    return bool(one.parts and other.parts) and all(a == b for a, b in zip(one.parts, other.parts, strict=False))


def meant(details: frozenset[str], known: Iterable[frozenset[str]]) -> frozenset[str] | None:
    """Which of a topic's known facts a statement is about: the one with the same details, or the only one that fits."""
    fitting = {each for each in known if each <= details or details <= each}
    if details in fitting:
        return details
    return fitting.pop() if len(fitting) == 1 else None


def abbreviates(later: Statement, earlier: Statement) -> bool:
    """Whether `later` may be a change to `earlier`'s fact that names it in fewer words. Both are of one family."""
    words = {*earlier.topic.split(), *earlier.details}
    return later.changed and not later.many and words >= {*later.topic.split(), *later.details}


def judge(earlier: Statement, later: Statement, *, pinned: bool = False) -> Verdict:
    """Both are about the same fact; `pinned` is whether the earlier one is."""
    same = same_value(earlier, later)
    if earlier.retracted:
        return Verdict.COEXISTS
    if later.retracted:
        if later.parts and not same:
            return Verdict.COEXISTS
    elif same:
        return Verdict.REPEATS
    elif later.many or earlier.many or (not later.changed and _differ_in_kind(earlier, later)):
        return Verdict.COEXISTS
    return Verdict.CONFLICTS if pinned or later.doubtful else Verdict.SUPERSEDES


def _differ_in_kind(one: Statement, other: Statement) -> bool:
    return bool(one.kind and other.kind) and one.kind != other.kind
