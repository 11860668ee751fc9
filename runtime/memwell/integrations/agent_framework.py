"""Microsoft Agent Framework: a context provider that recalls before the run and remembers after it.

provider = MemwellProvider(lambda session: memory.scope("user", session.state["user_id"]))
agent = Agent(client, context_providers=[provider])
"""

from collections.abc import Iterable
from typing import Any, Unpack

from memwell.integrations import _run_tools
from memwell.integrations._bridge import Bridge, Options, ScopeSource
from memwell.integrations._dialogue import Said, said, turn_start
from memwell.integrations._extras import needs
from memwell.integrations.tools import Choice, Tool, definitions

with needs("agent_framework"):
    from agent_framework import AgentSession, ContextProvider, FunctionTool, Message, SessionContext

__all__ = ["MemwellProvider"]


class MemwellProvider(ContextProvider):
    """`scope` is a `Scope`, or a function from the `AgentSession` to one. `tools` also gives the model those tools."""

    after_run_once_per_turn = True
    """Within an `AgentLoopMiddleware`, later runs' input is the loop's own nudging."""

    def __init__(
        self,
        scope: ScopeSource[AgentSession],
        *,
        tools: Choice = (),
        source_id: str = "memwell",
        **options: Unpack[Options],
    ) -> None:
        super().__init__(source_id)
        self._bridge, self._tools = Bridge(scope, **options), definitions(tools)

    async def before_run(
        self, *, agent: object, session: AgentSession, context: SessionContext, state: dict[str, Any]
    ) -> None:
        if packet := await self._bridge.recall(session, self._dialogue(context), context.session_id):
            context.extend_messages(self, [Message("user", [packet])])
        if self._tools:
            context.extend_tools(self.source_id, [self._native(tool, session) for tool in self._tools])

    async def after_run(
        self, *, agent: object, session: AgentSession, context: SessionContext, state: dict[str, Any]
    ) -> None:
        answered = _read(context.response.messages) if context.response else []
        replies = [one for one in answered if one.role == "assistant"]
        await self._bridge.remember(session, [*self._dialogue(context), *replies], context.session_id)

    def _dialogue(self, context: SessionContext) -> list[Said]:
        """Other providers' context after the history's last reply is not the user's speech."""
        history = _read(context.get_messages())
        if history and history[-1].role == "user":
            del history[turn_start(history) :]
        return [*history, *_read(context.input_messages)]

    def _native(self, tool: Tool, session: AgentSession) -> FunctionTool:
        async def call(**arguments: Any) -> str:
            return await _run_tools.call(tool, self._bridge.scope_of, session, arguments)

        return FunctionTool(name=tool.name, description=tool.description, func=call, input_model=tool.input_schema)


def _read(messages: Iterable[Message]) -> list[Said]:
    return [one for m in messages for one in said(m.role, m.text, speaker=m.author_name or None)]
