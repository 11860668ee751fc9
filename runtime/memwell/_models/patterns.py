"""Checking the regular expressions that users give as configuration."""

import re

from memwell._models.errors import InvalidInput


def check_pattern(name: str, pattern: object) -> None:
    """Raise unless `pattern` compiles. The error does not quote it, since a pattern may spell out a secret."""
    if not isinstance(pattern, str) or not pattern:
        raise InvalidInput(f"{name} must be a regular expression, given as text.")
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        position = getattr(error, "pos", None) or 0
        raise InvalidInput(f"{name} is not a valid regular expression (see position {position}).") from None
