"""All that a plug imports: the `Draft`, the outcomes, what can be proposed, and ways to read text."""

from memwell._language.dates import find_dates
from memwell._language.fences import code_spans
from memwell._language.folding import fold
from memwell._language.sentences import sentence_spans
from memwell._models.draft import Done, Draft, Drop, Halt, Plug, PlugResult
from memwell._models.errors import InvalidInput
from memwell._models.mission import Mission, MissionRule
from memwell._models.proposals import DateSpan, Entity, ProposedSecret, Relation
from memwell._models.proposed_fact import ProposedFact
from memwell._models.recipe import Recipe

__all__ = [
    "DateSpan",
    "Done",
    "Draft",
    "Drop",
    "Entity",
    "Halt",
    "InvalidInput",
    "Mission",
    "MissionRule",
    "Plug",
    "PlugResult",
    "ProposedFact",
    "ProposedSecret",
    "Recipe",
    "Relation",
    "code_spans",
    "find_dates",
    "fold",
    "sentence_spans",
]
