"""What follows from a change, inside its transaction."""

from memwell._governance.support import follow_sources
from memwell._governance.tasks import follow_tasks
from memwell._ledger.ledger import Consequence

CONSEQUENCES: tuple[Consequence, ...] = (follow_sources, follow_tasks)
