"""What follows from a change, inside its transaction."""

from memwell._governance.facts.following import follow_facts
from memwell._governance.support import follow_sources
from memwell._governance.tasks import follow_tasks
from memwell._ledger.ledger import Consequence

CONSEQUENCES: tuple[Consequence, ...] = (follow_sources, follow_facts, follow_tasks)
