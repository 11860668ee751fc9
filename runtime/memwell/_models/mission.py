"""What is worth remembering for one kind of agent."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Mission:
    """A named policy for what to keep, drop and raise."""

    name: str
