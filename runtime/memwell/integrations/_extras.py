"""The error for an integration whose extra is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs(extra: str) -> Iterator[None]:
    """Wrap an integration's imports, so that a missing or outdated package says how to get it."""
    try:
        yield
    except ImportError as error:
        if (error.name or "").partition(".")[0] == "memwell":
            raise
        command = f"pip install '.[{extra}]'"
        message = f"This needs memwell's {extra} extra ({error}). In memwell's source folder, run: {command}"
        raise type(error)(message, name=error.name) from error
