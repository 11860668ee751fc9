"""memwell: an async memory runtime for AI agents.

    async with memwell.open("agent.db") as memory:
        ana = memory.scope("user", "ana")
        await ana.remember("I moved to Ghent last week.", speaker="Ana")
        packet = await ana.recall("Where does Ana live?")
        print(packet.render())

`open` gives a `Memory`, whose `scope` gives a `Scope` with all the verbs. Plugs are in `memwell.plugs`, and aids for
tests in `memwell.testing`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from memwell._models.artifacts import Artifact, AttachedRecipe
from memwell._models.canon import CanonEntry
from memwell._models.claims import Claim, ClaimKind, ClaimStatus
from memwell._models.conflicts import Conflict
from memwell._models.consolidation import Consolidation, Duplicates, SchedulerStatus, StepFailure, Tick
from memwell._models.errors import (
    AdapterError,
    Closed,
    ErasureIncomplete,
    InvalidInput,
    MemwellError,
    NotAllowed,
    NotAuthorized,
    NotFound,
    Overloaded,
    PlugError,
    StorageError,
    TooLarge,
)
from memwell._models.facts import Fact
from memwell._models.flags import State
from memwell._models.graph import Edge, Neighbour, Neighbourhood, Node, TimelineEntry
from memwell._models.history import AuditEntry, Diff, Difference, LinkPeriod, Trace
from memwell._models.hit import Explanation, Hit
from memwell._models.items import Item
from memwell._models.knowledge import Briefing, KnowledgeEntry, Reflection
from memwell._models.links import Association
from memwell._models.maintenance import Compaction, Integrity, Problem
from memwell._models.mental_models import MentalModel
from memwell._models.mirrors import Mirror, MirrorStatus
from memwell._models.mission import Mission, MissionRule
from memwell._models.moment import Moment, Provenance, SecretRef
from memwell._models.narratives import Narrative
from memwell._models.observations import Observation
from memwell._models.packet import Packet
from memwell._models.proposals import DateSpan, Entity
from memwell._models.receipt import Outcome, Receipt
from memwell._models.recipe import Recipe
from memwell._models.schedule import Schedule
from memwell._models.secrets import RevealRequest
from memwell._models.settings import Adapters, Settings
from memwell._models.snapshots import Snapshot
from memwell._models.status import ActorStatus, Status, StoreStatus
from memwell._models.summaries import Summary
from memwell._models.tasks import Task, TaskStatus
from memwell._models.transfer import ExportReport, ImportProblem, ImportReport
from memwell._models.weights import Weights

if TYPE_CHECKING:
    from memwell._api.blocking import run_sync
    from memwell._api.memory import Memory, SyncMemory, open
    from memwell._api.scope import Scope, SyncScope
    from memwell._api.subscription import Subscription
    from memwell._embedding.cross_encoder import CrossEncoder
    from memwell._embedding.model2vec import Model2Vec
    from memwell._embedding.protocol import Embedder
else:
    # The runtime and numpy load on first use, so that `import memwell` and `memwell --help` are quick.
    _LAZY = {
        "run_sync": "memwell._api.blocking",
        "Memory": "memwell._api.memory",
        "SyncMemory": "memwell._api.memory",
        "open": "memwell._api.memory",
        "Scope": "memwell._api.scope",
        "SyncScope": "memwell._api.scope",
        "Subscription": "memwell._api.subscription",
        "CrossEncoder": "memwell._embedding.cross_encoder",
        "Model2Vec": "memwell._embedding.model2vec",
        "Embedder": "memwell._embedding.protocol",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'memwell' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_LAZY[name]), name)
        return value

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "ActorStatus",
    "AdapterError",
    "Adapters",
    "Artifact",
    "Association",
    "AttachedRecipe",
    "AuditEntry",
    "Briefing",
    "CanonEntry",
    "Claim",
    "ClaimKind",
    "ClaimStatus",
    "Closed",
    "Compaction",
    "Conflict",
    "Consolidation",
    "CrossEncoder",
    "DateSpan",
    "Diff",
    "Difference",
    "Duplicates",
    "Edge",
    "Embedder",
    "Entity",
    "ErasureIncomplete",
    "Explanation",
    "ExportReport",
    "Fact",
    "Hit",
    "ImportProblem",
    "ImportReport",
    "Integrity",
    "InvalidInput",
    "Item",
    "KnowledgeEntry",
    "LinkPeriod",
    "Memory",
    "MemwellError",
    "MentalModel",
    "Mirror",
    "MirrorStatus",
    "Mission",
    "MissionRule",
    "Model2Vec",
    "Moment",
    "Narrative",
    "Neighbour",
    "Neighbourhood",
    "Node",
    "NotAllowed",
    "NotAuthorized",
    "NotFound",
    "Observation",
    "Outcome",
    "Overloaded",
    "Packet",
    "PlugError",
    "Problem",
    "Provenance",
    "Receipt",
    "Recipe",
    "Reflection",
    "RevealRequest",
    "Schedule",
    "SchedulerStatus",
    "Scope",
    "SecretRef",
    "Settings",
    "Snapshot",
    "State",
    "Status",
    "StepFailure",
    "StorageError",
    "StoreStatus",
    "Subscription",
    "Summary",
    "SyncMemory",
    "SyncScope",
    "Task",
    "TaskStatus",
    "Tick",
    "TimelineEntry",
    "TooLarge",
    "Trace",
    "Weights",
    "open",
    "run_sync",
]
