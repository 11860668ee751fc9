import pytest

pytest.importorskip("google.adk", reason="needs the google_adk extra")

from google.adk.agents import LlmAgent
from google.adk.apps import App
from google.adk.memory.memory_entry import MemoryEntry
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import Runner
from google.adk.sessions import InMemorySessionService
from google.adk.tools import AgentTool, preload_memory
from google.genai import types

from memwell.integrations.google_adk import MemwellMemoryService
from tests.integrations.contract import REPLY, RecallsAndRemembers
from tests.probes import texts

ANA = {"app_name": "studio", "user_id": "ana"}


def content(text, role="user"):
    return types.Content(role=role, parts=[types.Part(text=text)])


class Scripted(BaseLlm):
    model: str = "scripted"
    prompt: str = ""
    calls: list | None = None

    async def generate_content_async(self, llm_request, stream=False):
        self.prompt = str([part.text for one in llm_request.contents for part in one.parts])
        calls, self.calls = self.calls, None
        yield LlmResponse(content=types.Content(role="model", parts=calls) if calls else content(REPLY, "model"))


class Chat:
    def __init__(self, service, user, plugins=(), tools=()):
        self.model, self.user, self.id = Scripted(), user, None
        app = App(name="studio", root_agent=LlmAgent(name="potter", model=self.model, tools=tools), plugins=plugins)
        self.runner = Runner(app=app, session_service=InMemorySessionService(), memory_service=service)

    async def __call__(self, text):
        self.id = self.id or (await self.runner.session_service.create_session(**ANA | {"user_id": self.user})).id
        async for _ in self.runner.run_async(user_id=self.user, session_id=self.id, new_message=content(text)):
            pass
        return self.model.prompt

    async def session(self):
        return await self.runner.session_service.get_session(app_name="studio", user_id=self.user, session_id=self.id)


class TestPlugin(RecallsAndRemembers):
    def scope(self, memory, user):
        return memory.scope("studio", user)

    def chat(self, memory, user, **options):
        service = MemwellMemoryService(memory, **options)
        return Chat(service, user, plugins=[service.plugin()])


async def test_adks_own_tool_finds_an_added_session_after_a_restart_for_its_user_alone(open_memory):
    async with open_memory() as memory:
        service = MemwellMemoryService(memory)
        chat = Chat(service, "ana")
        for text in ("My greyhound is called Biscuit.", "I throw pots."):
            await chat(text)
            await service.add_session_to_memory(await chat.session())
        await service.add_events_to_memory(**ANA, events=(await chat.session()).events, session_id=chat.id)
        assert await memory.scope("studio", "ana").count() == 4
    service = MemwellMemoryService(open_memory())
    assert "Biscuit" in await Chat(service, "ana", tools=[preload_memory])("What is my greyhound called?")
    assert "Biscuit" not in await Chat(service, "ben", tools=[preload_memory])("What is my greyhound called?")


async def test_entries_can_be_added_replaced_found_and_deleted(memory):
    service = MemwellMemoryService(lambda app, user: memory.scope("user", user))
    first = MemoryEntry(content=content("The kiln is gas."), id="kiln")
    second = MemoryEntry(
        content=content("The kiln is electric."), id="kiln", author="Ana", timestamp="2020-03-09T10:00"
    )
    others = [MemoryEntry(content=content(f"The {thing} is new.")) for thing in ("wheel", "glaze")]
    await service.add_memory(**ANA, memories=[first, second, *others], custom_metadata={"src": "crm"})
    (found,) = (await service.search_memory(**ANA, query="kiln")).memories
    assert (found.id, found.author, found.content, found.custom_metadata) == (
        "kiln",
        "Ana",
        second.content,
        {"src": "crm"},
    )
    assert found.timestamp == "2020-03-09T10:00:00+00:00"
    (wheel,) = (await service.search_memory(**ANA, query="wheel")).memories
    for id in ("kiln", wheel.id, "unknown", "", None):
        await service.delete_memory(**ANA, memory_id=id)
    assert await texts(memory.scope("user", "ana")) == ["The glaze is new."]


async def test_what_a_model_asks_of_an_agent_tool_is_not_taken_for_the_users_words(memory):
    service, helper = MemwellMemoryService(memory), LlmAgent(name="helper", model=Scripted())
    chat = Chat(service, "ana", plugins=[service.plugin()], tools=[AgentTool(helper)])
    chat.model.calls = [types.Part.from_function_call(name="helper", args={"request": "I live in Oslo."})]
    await chat("Hello.")
    await Chat(service, "ana", plugins=[service.plugin()])("Goodbye.")
    assert "Oslo" in helper.model.prompt
    assert await texts(memory.scope("studio", "ana")) == ["Hello.", REPLY, "Goodbye.", REPLY]


@pytest.mark.parametrize("plugin", [True, False])
async def test_a_turn_that_is_rewound_is_forgotten(memory, plugin):
    service, ana = MemwellMemoryService(memory), memory.scope("studio", "ana")
    chat = Chat(service, "ana", plugins=[service.plugin()] if plugin else [])

    async def say(text):
        prompt = await chat(text)
        if not plugin:
            await service.add_session_to_memory(await chat.session())
        return prompt

    for city in ("Porto", "Ghent"):
        await say(f"I live in {city}.")
    last = (await chat.session()).events[-1].invocation_id
    await chat.runner.rewind_async(user_id="ana", session_id=chat.id, rewind_before_invocation_id=last)
    assert "Ghent" not in await say("Where do I live?")
    await say("Thank you.")
    assert await texts(ana, role="user") == ["I live in Porto.", "Where do I live?", "Thank you."]
    assert [fact.value for fact in await ana.facts.current()] == ["Porto"]
