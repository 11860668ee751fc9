"""structlog events. They hold names, counts and error types; never content, labels or error messages."""

import logging
import sys
import traceback
from pathlib import Path
from typing import Any

_stdlib = logging.getLogger("memwell")


def log(level: int, event: str, **details: Any) -> None:
    """Use the host's structlog set-up if it has one, else its `logging`; unconfigured, structlog prints to stdout."""
    if "structlog" not in sys.modules and not _stdlib.isEnabledFor(level):
        return
    import structlog  # slow to import, and most programs never see an event

    if structlog.is_configured():
        structlog.get_logger("memwell").log(level, event, **details)
    elif _stdlib.isEnabledFor(level):
        render = structlog.processors.KeyValueRenderer(key_order=["event"])
        logger = structlog.wrap_logger(_stdlib, [render], structlog.stdlib.BoundLogger)
        logger.log(level, event, **details)


def describe(error: BaseException) -> str:
    """An exception's type and place. Its message may quote content, so it is left out."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    places = list(traceback.walk_tb(error.__traceback__))
    if not places:
        return type(error).__name__
    frame, line = places[-1]
    return f"{type(error).__name__} at {Path(frame.f_code.co_filename).name}:{line}"
