import pytest

pytest.importorskip("pydantic_ai", reason="needs the pydantic_ai extra")

from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, Tool, ToolReturn
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from memwell.integrations.pydantic_ai import MemwellCapability, memwell_toolset
from tests.integrations.contract import REPLY, RecallsAndRemembers
from tests.probes import texts


def scripted(*steps):
    prompts, steps = [], iter(steps)

    def respond(messages, info):
        prompts.append([str(getattr(part, "content", "")) for message in messages for part in message.parts])
        return ModelResponse([next(steps, TextPart(REPLY))])

    async def stream(messages, info):
        yield respond(messages, info).text

    return FunctionModel(respond, stream_function=stream), prompts


def by_deps(memory):
    return lambda ctx: memory.scope("user", ctx.deps)


class TestCapability(RecallsAndRemembers):
    def chat(self, memory, user, **options):
        (model, prompts), history = scripted(), []
        agent = Agent(model, capabilities=[MemwellCapability(by_deps(memory), **options)])

        async def say(text):
            history[:] = (await agent.run(text, deps=user, message_history=history)).all_messages()
            assert "<memwell>" not in str(history)
            return str(prompts[-1])

        return say


async def test_the_model_calls_tools_in_its_users_scope_and_each_step_has_the_same_packet(memory):
    ana = memory.scope("user", "ana")
    await ana.remember("The kiln is electric.")
    model, prompts = scripted(ToolCallPart("remember", {"content": "The kiln fires on Fridays."}))
    agent = Agent(model, capabilities=[MemwellCapability(by_deps(memory), tools="full", remember=())])
    await agent.run("Note the kiln's day.", deps="ana")
    assert await texts(ana) == ["The kiln is electric.", "The kiln fires on Fridays."]
    assert "electric" in prompts[0][0]
    assert prompts[1][:2] == prompts[0]


async def test_a_streamed_run_is_remembered(memory):
    agent = Agent(scripted()[0], capabilities=[MemwellCapability(memory)])
    async with agent.run_stream(["The kiln is electric."]) as result:
        await result.get_output()
    assert await texts(memory) == ["The kiln is electric.", REPLY]


async def test_a_run_without_a_user_reaches_no_memory(memory):
    model, prompts = scripted(ToolCallPart("remember", {"content": "The kiln is electric."}))
    agent = Agent(model, toolsets=[memwell_toolset(by_deps(memory))], capabilities=[MemwellCapability(by_deps(memory))])
    assert (await agent.run("Note it.")).output == REPLY
    assert "This run has no memory" in prompts[1][-1]
    assert await memory.count(descendants=True) == 0


async def test_what_a_tool_shows_the_model_is_not_taken_for_the_users_words(memory):
    def page():
        return ToolReturn("Fetched.", content="I live in Oslo.")

    model, prompts = scripted(ToolCallPart("page", {}))
    await Agent(model, tools=[page], capabilities=[MemwellCapability(memory)]).run("Read the page.")
    assert "I live in Oslo." in prompts[1]
    assert await texts(memory) == ["Read the page.", REPLY]


async def test_a_prompt_that_comes_with_an_approval_is_the_users(memory):
    tools = [Tool(lambda: "Lit.", name="fire", requires_approval=True)]
    model, _ = scripted(ToolCallPart("fire", {}, "c1"))
    agent = Agent(model, tools=tools, output_type=[str, DeferredToolRequests], capabilities=[MemwellCapability(memory)])
    history, approval = (await agent.run("Fire it.")).all_messages(), DeferredToolResults(approvals={"c1": True})
    await agent.run("Go slowly.", message_history=history, deferred_tool_results=approval)
    assert await texts(memory) == ["Fire it.", "Go slowly.", REPLY]
