"""Microsoft Agent Framework, with the agent_framework extra.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

from agent_framework import Agent, BaseChatClient, ChatResponse, FunctionInvocationLayer, Message

import memwell
from memwell.integrations.agent_framework import MemwellProvider


class Model(FunctionInvocationLayer, BaseChatClient):
    async def _inner_get_response(self, *, messages, **options):
        texts = [message.text for message in messages]
        return ChatResponse(
            messages=[Message("assistant", [next((text for text in texts if "<memwell>" in text), "Noted.")])]
        )


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        agent = Agent(Model(), context_providers=[MemwellProvider(memory.scope("user", user_id))])
        return (await agent.run(text)).text


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
