"""From what `open` was given to a store."""

import os
import re

from memwell._models import checks
from memwell._models.errors import InvalidInput
from memwell._models.settings import Settings
from memwell._storage.protocol import Store
from memwell._storage.sqlite import SqliteStore

_URL = re.compile(r"([a-z][a-z0-9+]+)://", re.IGNORECASE)


def store_for(target: object, settings: Settings) -> Store:
    path = checks.name("target", os.fspath(target) if isinstance(target, os.PathLike) else target)
    if url := _URL.match(path):
        raise InvalidInput(f"memwell has no store for {url[1]}:// addresses.", 'Pass a file\'s path or ":memory:".')
    if "\0" in path:
        raise InvalidInput("target holds a NUL character.")
    return SqliteStore(os.path.expanduser(path), settings.lock_timeout)
