"""What `recall` returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from memwell._models.artifacts import Artifact, AttachedRecipe
from memwell._models.claims import Claim
from memwell._models.conflicts import Conflict
from memwell._models.facts import Fact
from memwell._models.knowledge import KnowledgeEntry
from memwell._models.links import Association
from memwell._models.mental_models import MentalModel
from memwell._models.moment import Moment
from memwell._models.narratives import Narrative
from memwell._models.observations import Observation
from memwell._models.tasks import Task


class _Deferring:
    """Most callers only render a packet, so its records are made when one of their fields is first read."""

    __slots__ = ("_sections",)

    if not TYPE_CHECKING:  # or a misspelt field would pass for a real one

        def __getattr__(self, name):
            if name not in _SECTIONS:
                raise AttributeError(f"'Packet' object has no attribute {name!r}", name=name, obj=self)
            object.__setattr__(self, name, records := self._sections.get(name, tuple)())
            return records


@dataclass(frozen=True, slots=True, kw_only=True)
class Packet(_Deferring):
    """All that deserves a place in the prompt. The fields hold exactly what `render()` shows."""

    instructions: tuple[Moment, ...] = ()
    moments: tuple[Moment, ...] = ()
    facts: tuple[Fact, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    tasks: tuple[Task, ...] = ()
    observations: tuple[Observation, ...] = ()
    models: tuple[MentalModel, ...] = ()
    knowledge: tuple[KnowledgeEntry, ...] = ()
    artifacts: tuple[Artifact, ...] = ()
    recipes: tuple[AttachedRecipe, ...] = ()
    associations: tuple[Association, ...] = ()
    claims: tuple[Claim, ...] = ()
    narratives: tuple[Narrative, ...] = ()
    canon: tuple[Moment, ...] = ()
    """Those of `moments` that lead because they are an active task's canon."""
    tokens: int = 0
    """The size of `render()`; never more than `max_tokens`."""
    _text: str = field(default="", repr=False)

    def render(self) -> str:
        """Dated, cited text for a prompt, or `""` when there is nothing to say."""
        return self._text


_SECTIONS = frozenset(spec.name for spec in fields(Packet) if spec.default == ())


def deferred(text: str, tokens: int, sections: Mapping[str, Callable[[], tuple[Any, ...]]]) -> Packet:
    """`sections` makes each field that is not empty."""
    packet = object.__new__(Packet)
    for name, value in (("_text", text), ("tokens", tokens), ("_sections", sections)):
        object.__setattr__(packet, name, value)
    return packet
