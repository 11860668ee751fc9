"""A fact as a plug proposes it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ProposedFact:
    """One statement of the form subject, attribute, value."""

    subject: str
    attribute: str
    value: str
