"""A hit as the metadata of a framework's document."""

from typing import Any

from memwell import Hit


def described(hit: Hit) -> dict[str, Any]:
    """The moment's own metadata as it was given, and what memwell knows of it under the names that leaves free."""
    moment = hit.moment
    known = {
        "id": moment.id,
        "score": hit.score,
        "occurred_at": moment.occurred_at.isoformat(),
        "role": moment.role,
        "speaker": moment.speaker,
        "title": moment.title,
        "tags": list(moment.tags) or None,
        "untrusted": moment.flagged or None,
    }
    return {name: value for name, value in known.items() if value is not None} | dict(moment.metadata)
