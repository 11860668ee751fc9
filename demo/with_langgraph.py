"""LangGraph's agent with middleware and a store, with the langgraph extra.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

from langchain.agents import create_agent
from langchain_core.language_models import SimpleChatModel

import memwell
from memwell.integrations.langgraph import MemwellMiddleware, MemwellStore


class Model(SimpleChatModel):
    @property
    def _llm_type(self):
        return "scripted"

    def _call(self, messages, *given, **options):
        texts = [message.text for message in messages]
        return next((text for text in texts if "<memwell>" in text), "Noted.")


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        middleware = MemwellMiddleware(lambda runtime: memory.scope("user", runtime.context["user_id"]))
        store = MemwellStore(memory)
        agent = create_agent(Model(), middleware=[middleware], store=store)
        state = await agent.ainvoke({"messages": [("user", text)]}, context={"user_id": user_id})
        earlier = await store.aget(("user", user_id), "visits")
        visits = earlier.value["count"] + 1 if earlier else 1
        await store.aput(("user", user_id), "visits", {"count": visits})
        return f"Visit {visits}:\n{state['messages'][-1].text}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
