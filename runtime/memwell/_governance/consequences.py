"""What follows from a change, inside its transaction."""

from memwell._governance.canon import follow_canon
from memwell._governance.claims import follow_evidence
from memwell._governance.evidence import follow_flags
from memwell._governance.facts.following import follow_facts
from memwell._governance.narratives import follow_narratives
from memwell._governance.support import follow_sources
from memwell._governance.tasks import follow_tasks
from memwell._ledger.ledger import Consequence

CONSEQUENCES: tuple[Consequence, ...] = (
    follow_sources,
    follow_facts,
    follow_tasks,
    follow_flags,
    follow_evidence,
    follow_narratives,
    follow_canon,
)
