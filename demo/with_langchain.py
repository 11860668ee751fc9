"""A LangChain retriever in a chain, with the langchain extra.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

from langchain_core.language_models import ParrotFakeChatModel
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnablePassthrough

import memwell
from memwell.integrations.langchain import MemwellRetriever


def joined(documents):
    return "\n".join(document.page_content for document in documents)


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        user = memory.scope("user", user_id)
        inputs = {"known": MemwellRetriever(scope=user, k=4) | joined, "question": RunnablePassthrough()}
        chain = inputs | ChatPromptTemplate.from_template("Known: {known}\n{question}") | ParrotFakeChatModel()
        reply = await chain.ainvoke(text)
        await user.remember(text)
        return reply.text


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
