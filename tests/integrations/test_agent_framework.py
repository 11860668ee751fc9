import pytest

pytest.importorskip("agent_framework", reason="needs the agent_framework extra")

from agent_framework import (
    Agent,
    AgentLoopMiddleware,
    BaseChatClient,
    ChatResponse,
    ChatResponseUpdate,
    Content,
    ContextProvider,
    FunctionInvocationLayer,
    Message,
    ResponseStream,
)

from memwell.integrations.agent_framework import MemwellProvider
from tests.integrations.contract import REPLY, RecallsAndRemembers
from tests.probes import texts


class Scripted(FunctionInvocationLayer, BaseChatClient):
    def __init__(self, *steps):
        super().__init__()
        self.steps = iter(steps)

    async def _inner_get_response(self, *, messages, stream, options, **kwargs):
        self.prompt = str([message.text for message in messages])
        return ChatResponse(messages=[Message("assistant", [next(self.steps, REPLY)])])


class TestProvider(RecallsAndRemembers):
    def chat(self, memory, user, **options):
        provider = MemwellProvider(lambda session: memory.scope("user", session.state["user"]), **options)
        agent = Agent(Scripted(), context_providers=[provider])
        session = agent.create_session()
        session.state["user"] = user

        async def say(text):
            await agent.run(text, session=session)
            assert "<memwell>" not in str(session.to_dict())
            return agent.client.prompt

        return say


async def test_the_model_can_call_the_tools(memory):
    call = Content.from_function_call("c1", "remember", arguments='{"content": "The kiln is electric."}')
    await Agent(Scripted(call), context_providers=[MemwellProvider(memory, tools="core")]).run("Note it.")
    assert await texts(memory) == ["The kiln is electric.", "Note it.", REPLY]


async def test_another_providers_context_is_not_taken_for_the_users_words(memory):
    class Weather(ContextProvider):
        async def before_run(self, *, context, **kwargs):
            context.extend_messages(self, [Message("user", ["It is raining."])])

    agent = Agent(Scripted(), context_providers=[Weather("weather"), MemwellProvider(memory)])
    session = agent.create_session()
    for text in ("Hello.", "Goodbye."):
        await agent.run(text, session=session)
    assert await texts(memory) == ["Hello.", REPLY, "Goodbye.", REPLY]


async def test_a_history_that_is_passed_whole_without_a_session_is_stored_once(memory):
    agent, history = Agent(Scripted(), context_providers=[MemwellProvider(memory)]), []
    for text in ("Hello.", "Goodbye."):
        history.append(Message("user", [text]))
        history += (await agent.run(history)).messages
    assert await texts(memory, role="user") == ["Hello.", "Goodbye."]


@pytest.mark.filterwarnings("ignore:.*experimental")
async def test_a_loops_nudges_are_not_taken_for_the_users_words(memory):
    loop = AgentLoopMiddleware(lambda *, iteration, **_: iteration < 2)
    agent = Agent(Scripted("A draft."), middleware=[loop], context_providers=[MemwellProvider(memory)])
    await agent.run("Write it.", session=agent.create_session())
    assert await texts(memory) == ["Write it.", "A draft.", REPLY]


async def test_a_streamed_run_is_remembered(memory):
    class Streaming(Scripted):
        def _inner_get_response(self, **request):
            async def updates():
                for piece in (REPLY[:5], REPLY[5:]):
                    yield ChatResponseUpdate(role="assistant", contents=[Content.from_text(piece)])

            return ResponseStream(updates(), finalizer=ChatResponse.from_updates)

    async for _ in Agent(Streaming(), context_providers=[MemwellProvider(memory)]).run("Hello.", stream=True):
        pass
    assert await texts(memory) == ["Hello.", REPLY]
