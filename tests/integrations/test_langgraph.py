import asyncio
import uuid

import pytest

pytest.importorskip("langchain.agents", reason="needs the langgraph extra")

from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain.tools import ToolRuntime, tool
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver

from memwell.integrations.langgraph import MemwellMiddleware, MemwellStore
from tests.integrations.contract import REPLY, RecallsAndRemembers
from tests.probes import texts


class Scripted(BaseChatModel):
    calls: list = []  # noqa: RUF012  (pydantic copies it)
    prompt: str = ""

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *given, **options):
        self.prompt = str([message.text for message in messages])
        calls = [{"id": str(n), "name": name, "args": args} for n, (name, args) in enumerate(self.calls)]
        self.calls = []
        return ChatResult(generations=[ChatGeneration(message=AIMessage("" if calls else REPLY, tool_calls=calls))])


def middleware(memory, **options):
    return [MemwellMiddleware(lambda runtime: memory.scope("user", runtime.context["user"]), **options)]


class TestWithACheckpointer(RecallsAndRemembers):
    def chat(self, memory, user, **options):
        model, config = Scripted(), {"configurable": {"thread_id": uuid.uuid4()}}
        agent = create_agent(model, middleware=middleware(memory, **options), checkpointer=InMemorySaver())

        async def say(text):
            state = await agent.ainvoke({"messages": [("user", text)]}, config, context={"user": user})
            assert "<memwell>" not in str(state)
            return model.prompt

        return say


class TestBlockingWithTheHistorySentAgain(RecallsAndRemembers):
    def chat(self, memory, user, **options):
        model, history = Scripted(), []
        agent = create_agent(model, middleware=middleware(memory, **options))

        async def say(text):
            history.append(("user", text))
            agent.invoke({"messages": history}, context={"user": user})
            history.append(("assistant", REPLY))
            return model.prompt

        return say


@pytest.mark.parametrize("blocking", [False, True])
async def test_the_model_calls_tools_in_its_users_scope(memory, blocking):
    model = Scripted(calls=[("remember", {"content": "The kiln is electric."})])
    agent = create_agent(model, middleware=middleware(memory, tools="core", remember=()))
    run = (lambda *given, **named: asyncio.to_thread(agent.invoke, *given, **named)) if blocking else agent.ainvoke
    await run({"messages": [("user", "Note it.")]}, context={"user": "ana"})
    assert await texts(memory.scope("user", "ana")) == ["The kiln is electric."]


async def test_tools_can_block_on_the_store_from_a_worker_or_from_the_loop_itself(open_memory):
    @tool
    def from_a_worker(runtime: ToolRuntime):
        """Save."""
        runtime.store.put(("user", "ana"), "worker", {"kiln": "electric"})

    @tool
    async def from_the_loop(runtime: ToolRuntime):
        """Save."""
        runtime.store.put(("user", "ana"), "loop", {"wheel": "kick"})

    async with open_memory() as memory:
        model = Scripted(calls=[("from_a_worker", {}), ("from_the_loop", {})])
        agent = create_agent(model, [from_a_worker, from_the_loop], store=MemwellStore(memory))
        await agent.ainvoke({"messages": [("user", "Save.")]})
    store = MemwellStore(open_memory())
    assert {item.key for item in await store.asearch(("user", "ana"))} == {"worker", "loop"}
    assert await store.asearch(("user", "ben")) == []


async def test_a_summary_of_the_history_is_not_taken_for_the_users_words(memory):
    summarising = SummarizationMiddleware(Scripted(), trigger=("messages", 3), keep=("messages", 1))
    agent = create_agent(Scripted(), middleware=[summarising, *middleware(memory)], checkpointer=InMemorySaver())
    for text in ("Hello.", "Goodbye."):
        state = await agent.ainvoke({"messages": [("user", text)]}, {"thread_id": "1"}, context={"user": "ana"})
    assert "summary" in state["messages"][0].text
    assert await texts(memory.scope("user", "ana"), role="user") == ["Hello.", "Goodbye."]
