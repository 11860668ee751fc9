import pytest

pytest.importorskip("autogen_agentchat", reason="needs the autogen and test_integrations extras")

from autogen_agentchat.agents import AssistantAgent
from autogen_core.memory import MemoryContent
from autogen_core.model_context import BufferedChatCompletionContext
from autogen_core.models import CreateResult, RequestUsage

import memwell
from memwell.integrations.autogen import MemwellMemory
from tests.integrations.contract import REPLY, RecallsAndRemembers
from tests.probes import texts


class Scripted:
    def __init__(self):
        self.model_info = {"vision": False, "function_calling": False}

    async def create(self, messages, **options):
        self.prompt = str([message.content for message in messages])
        return CreateResult(finish_reason="stop", content=REPLY, usage=RequestUsage(0, 0), cached=False)


class TestMemory(RecallsAndRemembers):
    def chat(self, memory, user, **options):
        client = Scripted()
        agent = AssistantAgent("potter", client, memory=[MemwellMemory(self.scope(memory, user), **options)])

        async def say(text):
            await agent.run(task=text)
            return client.prompt

        return say


async def test_what_has_left_a_short_context_is_recalled(memory):
    client, context = Scripted(), BufferedChatCompletionContext(3)
    agent = AssistantAgent("potter", client, model_context=context, memory=[MemwellMemory(memory)])
    turns = ["My greyhound is called Biscuit.", "I throw pots.", "I fire them too.", "What is my greyhound called?"]
    for turn in turns:
        await agent.run(task=turn)
    assert "Biscuit" in client.prompt
    assert await texts(memory, role="user") == turns


async def test_content_can_be_added_queried_and_cleared(memory):
    ana, ben = MemwellMemory(memory.scope("ana")), MemwellMemory(memory.scope("ben"))
    for one in (ana, ben):
        await one.add(MemoryContent(content="The kiln is electric.", mime_type="text/plain", metadata={"src": "crm"}))
    await ana.add(MemoryContent(content={"glaze": "celadon"}, mime_type="application/json"))
    with pytest.raises(memwell.InvalidInput, match="bytes"):
        await ana.add(MemoryContent(content=b"\x89PNG", mime_type="image/png"))
    assert "celadon" in (await ana.query("glaze", limit=1)).results[0].content
    await ana.clear()
    await ana.close()
    assert (await ana.query("kiln")).results == []
    assert [found.metadata["src"] for found in (await ben.query("kiln")).results] == ["crm"]
