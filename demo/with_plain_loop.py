"""A loop written directly on a chat API. It needs no extra.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

import memwell
from memwell.integrations.chat import ChatMemory


async def model(messages):
    texts = [message["content"] for message in messages]
    return {"role": "assistant", "content": next((text for text in texts if "<memwell>" in text), "Noted.")}


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        chat = ChatMemory(memory.scope("user", user_id))
        messages = [{"role": "user", "content": text}]
        messages.append(await model(await chat.with_recall(messages)))
        await chat.remember(messages, latest=True)
        return messages[-1]["content"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
