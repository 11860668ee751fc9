"""When and how background consolidation runs."""

from dataclasses import dataclass
from datetime import timedelta

from memwell._models import checks
from memwell._models.errors import InvalidInput


@dataclass(frozen=True, slots=True)
class Schedule:
    """Pass one to `open(scheduler=)` to turn on background work. `every` is real time."""

    every: timedelta = timedelta(minutes=5)
    min_attention: float = 1.0
    stale_after: timedelta = timedelta(days=30)

    def __post_init__(self) -> None:
        checks.number("Schedule.min_attention", self.min_attention)
        for name in ("every", "stale_after"):
            span = getattr(self, name)
            if not isinstance(span, timedelta) or span <= timedelta(0):
                raise InvalidInput(f"Schedule.{name} must be a positive timedelta.")
