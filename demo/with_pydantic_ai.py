"""Pydantic AI, with the pydantic_ai extra.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

from pydantic_ai import Agent, ModelResponse, TextPart
from pydantic_ai.models.function import FunctionModel

import memwell
from memwell.integrations.pydantic_ai import MemwellCapability


def model(messages, info):
    texts = [part.content for part in messages[-1].parts]
    return ModelResponse([TextPart(next((text for text in texts if "<memwell>" in text), "Noted."))])


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        capability = MemwellCapability(lambda ctx: memory.scope("user", ctx.deps))
        agent = Agent(FunctionModel(model), deps_type=str, capabilities=[capability])
        return (await agent.run(text, deps=user_id)).output


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
