"""Google ADK, with the google_adk extra.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

from google.adk.agents import LlmAgent
from google.adk.apps import App
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import Runner
from google.adk.sessions import InMemorySessionService
from google.genai import types

import memwell
from memwell.integrations.google_adk import MemwellMemoryService


class Model(BaseLlm):
    async def generate_content_async(self, llm_request, stream=False):
        texts = [content.parts[0].text for content in llm_request.contents]
        yield LlmResponse(content=types.ModelContent(next((text for text in texts if "<memwell>" in text), "Noted.")))


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        service, agent = MemwellMemoryService(memory), LlmAgent(name="assistant", model=Model(model="scripted"))
        app = App(name="demo", root_agent=agent, plugins=[service.plugin()])
        runner = Runner(app=app, memory_service=service, session_service=InMemorySessionService())
        session = await runner.session_service.create_session(app_name="demo", user_id=user_id)
        events = runner.run_async(user_id=user_id, session_id=session.id, new_message=types.UserContent(text))
        return [event async for event in events][-1].content.parts[0].text


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
