import uuid

import pytest

pytest.importorskip("agents", reason="needs the openai_agents extra")

from agents import (
    Agent,
    GuardrailFunctionOutput,
    InputGuardrail,
    InputGuardrailTripwireTriggered,
    RunConfig,
    Runner,
    SessionSettings,
    SQLiteSession,
)
from agents.testing import ScriptedModel, assistant_message, function_call

import memwell
from memwell.integrations.openai_agents import MemwellFilter, MemwellSession, memwell_tools
from tests.integrations.contract import REPLY, RecallsAndRemembers
from tests.probes import on_disk, texts


def by_context(memory):
    return lambda user: memory.scope("user", user)


class TestFilter(RecallsAndRemembers):
    replies_behind = 1

    async def run(self, *given, **named):
        await Runner.run(*given, **named)

    def chat(self, memory, user, **options):
        model, session = ScriptedModel(), SQLiteSession("chat")
        config = RunConfig(call_model_input_filter=MemwellFilter(by_context(memory), **options))

        async def say(text):
            model.enqueue([assistant_message(REPLY, item_id=uuid.uuid4().hex)])
            await self.run(Agent("potter", model=model), text, context=user, session=session, run_config=config)
            assert "<memwell>" not in str(await session.get_items())
            return str(model.last_call.input)

        return say


class TestFilterGivenEachResult(TestFilter):
    replies_behind = 0

    async def run(self, *given, run_config, **named):
        await run_config.call_model_input_filter.remember(await Runner.run(*given, run_config=run_config, **named))


async def test_a_streamed_reply_is_remembered_once_it_is_whole(memory):
    recalling, agent = MemwellFilter(memory), Agent("potter", model=ScriptedModel([[assistant_message(REPLY)]]))
    result = Runner.run_streamed(agent, "Hello.", run_config=RunConfig(call_model_input_filter=recalling))
    with pytest.raises(memwell.InvalidInput, match="still streaming"):
        await recalling.remember(result)
    async for _ in result.stream_events():
        pass
    await recalling.remember(result)
    assert await texts(memory) == ["Hello.", REPLY]


async def test_an_agent_as_a_tool_with_its_own_config_adds_nothing_to_the_users_words(memory):
    helper = Agent("helper", model=ScriptedModel([[assistant_message("Done.")]]))
    model = ScriptedModel(
        [[function_call("ask", {"input": "I live in Oslo."}, call_id="c1")], [assistant_message(REPLY)]]
    )
    agent = Agent("potter", model=model, tools=[helper.as_tool("ask", "Ask.", run_config=RunConfig())])
    await Runner.run(agent, "Hello.", run_config=RunConfig(call_model_input_filter=MemwellFilter(memory)))
    assert "Done." in str(model.last_call.input)
    assert await texts(memory) == ["Hello."]


async def test_a_message_that_a_blocking_guardrail_refuses_is_not_remembered(memory):
    guard = InputGuardrail(lambda *_: GuardrailFunctionOutput(None, tripwire_triggered=True), run_in_parallel=False)
    agent = Agent("potter", model=ScriptedModel(), input_guardrails=[guard])
    with pytest.raises(InputGuardrailTripwireTriggered):
        await Runner.run(agent, "Hello.", run_config=RunConfig(call_model_input_filter=MemwellFilter(memory)))
    assert await memory.count() == 0


async def test_a_history_that_the_provider_holds_gets_one_packet_a_turn(memory):
    await memory.remember("Answer in Portuguese.", kind="instruction")
    model = ScriptedModel([[function_call("facts", {}, call_id="c1")], [assistant_message(REPLY)]])
    agent, recalling = Agent("potter", model=model, tools=memwell_tools(memory)), MemwellFilter(memory)
    config = RunConfig(call_model_input_filter=recalling)
    await recalling.remember(await Runner.run(agent, "Hello.", conversation_id="conv_1", run_config=config))
    assert ["<memwell>" in str(call.input) for call in model.calls] == [True, False]
    assert (await texts(memory))[1:] == ["Hello.", REPLY]


async def test_a_run_with_a_tool_call_stores_in_its_users_scope_and_its_question_once(memory):
    call = function_call("remember", {"content": "The kiln is electric."}, call_id="c1")
    model = ScriptedModel([[call], [assistant_message(REPLY)]])
    agent = Agent("potter", model=model, tools=memwell_tools(by_context(memory)))
    config = RunConfig(call_model_input_filter=MemwellFilter(by_context(memory)))
    await Runner.run(agent, "Note it.", context="ana", run_config=config)
    assert await texts(memory.scope("user", "ana")) == ["Note it.", "The kiln is electric."]


async def test_a_session_goes_on_after_a_restart_with_its_secrets_and_for_its_user_alone(open_memory, path):
    password = "Tr0ub" + "4dor-77"

    async def prompt(user, text):
        model = ScriptedModel([[assistant_message(REPLY)]])
        async with open_memory(path) as memory:
            await Runner.run(Agent("potter", model=model), text, session=MemwellSession(memory.scope(user), "chat"))
        return str(model.last_call.input)

    await prompt("ana", f"The db password is {password}")
    assert password in await prompt("ana", "Again?")
    assert "password" not in await prompt("ben", "Again?")
    assert not on_disk(path, password)


async def test_a_session_answers_as_the_sdks_own_does(memory):
    items = [{"role": "user", "content": text} for text in ("a", "a", "成都", "d")]

    async def answers(session):
        found = [await session.pop_item(), await session.add_items([]), await session.add_items(items)]
        found += [await session.get_items(limit) for limit in (None, 0, 1, 9, -1)]
        found += [await session.pop_item(), await session.get_items(9), await session.clear_session()]
        return [*found, await session.get_items()]

    settings = {"session_settings": SessionSettings(limit=2)}
    assert await answers(MemwellSession(memory, "chat", **settings)) == await answers(SQLiteSession("chat", **settings))
