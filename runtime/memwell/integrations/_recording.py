"""Storing each message once, however often the history is sent."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from memwell import Moment, Receipt, Scope, State
from memwell.integrations._dialogue import Said, turn_start

_UNNAMED = "chat"
_RECENT_EVENTS = 256
_NO_LONGER_HELD = (State.CONTRADICTED, State.FORGOTTEN)


@dataclass(frozen=True, slots=True)
class Keyed:
    said: Said
    key: str
    has_secret: bool


async def keyed(scope: Scope, dialogue: Sequence[Said], conversation: str | None, start: int) -> list[Keyed]:
    """A key for each message from `start` on. It does not depend on its neighbours, so it survives trimming.

    It digests the redacted text, because a digest of a password would let guesses be checked against the file.
    """
    found: list[Keyed] = []
    repeats = Counter((one.role, one.text) for one in dialogue[:start])
    for one in dialogue[start:]:
        text = await scope.redact(one.text)
        if start and text != one.text:  # an earlier message may differ from this one in its secret alone
            return (await keyed(scope, dialogue, conversation, 0))[start:]
        repeats[one.role, text] += 1
        identity = json.dumps([conversation, one.role, one.speaker, text, one.id or repeats[one.role, text]])
        found.append(Keyed(one, f"said-{hashlib.sha256(identity.encode()).hexdigest()[:20]}", text != one.text))
    return found


async def record(scope: Scope, messages: Sequence[Keyed], conversation: str | None) -> list[Receipt]:
    """Store the messages that are not stored yet, in order."""
    latest = turn_start([message.said for message in messages])
    new: list[tuple[Said, str]] = []
    for place in reversed(range(len(messages))):
        message = messages[place]
        if place >= latest and message.said.role == "user" and message.said.id is None:
            key = await _key_if_news(scope, message)
        else:
            key = None if await _stored(scope, message.key) else message.key
        if key is not None:
            new.append((message.said, key))
        elif place < latest and conversation is not None:
            break  # what came before was seen too, and what is missing of it was erased or dropped
    return await scope.remember_many(
        [
            {"content": one.text, "key": key, "stream": conversation or _UNNAMED, "role": one.role}
            | {"speaker": one.speaker, "occurred_at": one.at, "metadata": one.metadata}
            for one, key in reversed(new)
        ]
    )


async def nothing_erased_since(scope: Scope, message: Keyed) -> bool:
    """Whether the message is stored, and the scope's recent events show no moment erased after it."""
    if (stored := await _stored(scope, message.key)) is None:
        return False
    recent = await scope.history.log(newest=True, limit=_RECENT_EVENTS)
    later = takewhile(lambda entry: (entry.id, entry.event) != (stored.id, "created"), recent)
    return not any((entry.family, entry.event) == ("moment", "erased") for entry in later)


async def _stored(scope: Scope, key: str) -> Moment | None:
    found = [moment async for moment in scope.moments(key=key, state=list(State)) if moment.scope == scope.labels]
    return found[0] if found else None


async def _key_if_news(scope: Scope, message: Keyed) -> str | None:
    """Without an id, the same words may be a new statement: Porto, then Ghent, then Porto again."""
    key, last = message.key, None
    for generation in count(2):
        if (stored := await _stored(scope, key)) is None:
            break
        key, last = f"{message.key}-{generation}", stored
    if last is None:
        return key
    if last.state in _NO_LONGER_HELD:
        since = [moment.id async for moment in scope.moments(role="user", since=last.occurred_at, state=list(State))]
        return key if since and since[-1] != last.id else None
    # Only the runtime can tell whether the secret is the same one.
    return last.key if message.has_secret else None
