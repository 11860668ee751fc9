"""Calling a tool from a framework, where each run has a scope of its own."""

from collections.abc import Callable, Mapping
from typing import Any

from memwell import NotAllowed, Scope
from memwell.integrations._bridge import Run, log_failure
from memwell.integrations._tool import Tool, as_text, failure
from memwell.integrations.tools import Toolbox


async def call(tool: Tool, scope_of: Callable[[Run], Scope], run: Run, arguments: str | Mapping[str, Any]) -> str:
    """The result as JSON text. A failure is told to the model, and never ends the run."""
    try:
        scope = scope_of(run)
    except Exception as error:
        log_failure("find the run's scope", error)
        return as_text(failure(NotAllowed("This run has no memory.", "Go on without it.")))
    return as_text(await Toolbox(scope, [tool.name]).dispatch(tool.name, arguments))
