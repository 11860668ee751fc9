"""LlamaIndex, with the llama_index extra.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.llms import ChatMessage
from llama_index.core.llms.mock import MockFunctionCallingLLM
from llama_index.core.memory import Memory

import memwell
from memwell.integrations.llama_index import MemwellBlock


def model(messages, **options):
    texts = [message.content for message in messages]
    return ChatMessage(next((text for text in texts if "<memwell>" in text), "Noted."), role="assistant")


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        block = MemwellBlock(memory.scope("user", user_id))
        history = Memory.from_defaults(memory_blocks=[block], tokenizer_fn=str.split)
        agent = FunctionAgent(llm=MockFunctionCallingLLM(response_generator=model), streaming=False)
        return str(await agent.run(text, memory=history))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
