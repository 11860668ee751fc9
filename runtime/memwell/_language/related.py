"""The terms that may stand in for a term of a query."""

from collections import defaultdict
from functools import cache

from memwell._language.thesaurus import ALIKE, ENDINGS, KINDS
from memwell._language.words import terms

_SHORTEST_ROOT = 4
_LONGEST_ROOT = 16


def related(term: str) -> frozenset[str]:
    """Terms that mean nearly the same as `term`, or are kinds of it."""
    return _thesaurus().get(term, frozenset())


def kindred(term: str) -> set[str]:
    """Guesses at terms of the same root: clipped ("fest" for "festival"), or with an ending that stemming leaves."""
    if not (_SHORTEST_ROOT <= len(term) <= _LONGEST_ROOT and term.isalpha()):
        return set()
    return {term[:end] for end in range(_SHORTEST_ROOT, len(term))} | {term + ending for ending in ENDINGS}


@cache
def _thesaurus() -> dict[str, frozenset[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    for group in f"{ALIKE},{KINDS}".split(","):
        asked, _, kinds = group.partition(":")
        others = terms(kinds or asked)
        for term in terms(asked):
            found[term].update(others)
    return {term: frozenset(others - {term}) for term, others in found.items()}
