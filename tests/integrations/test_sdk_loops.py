"""The documented loops, through the providers' own clients with a scripted transport."""

import json

import pytest

from memwell.integrations.chat import ChatMemory
from memwell.integrations.tools import Toolbox
from tests.probes import texts

openai = pytest.importorskip("openai", reason="needs the all extra")
anthropic = pytest.importorskip("anthropic", reason="needs the test_integrations extra")
httpx2 = pytest.importorskip("httpx2", reason="needs the all extra")

NOTE = {"content": "The kiln fires on Fridays."}
ASKED = {"role": "user", "content": "Note the firing day."}


def scripted(client, *bodies):
    sent, replies = [], iter(bodies)

    def respond(request):
        sent.append(json.loads(request.content))
        return httpx2.Response(200, json=next(replies))

    return client(api_key="unused", http_client=httpx2.AsyncClient(transport=httpx2.MockTransport(respond))), sent


async def test_a_chat_completions_loop_calls_tools_and_is_remembered(memory):
    calls = [
        {"id": "c1", "type": "function", "function": {"name": "remember", "arguments": json.dumps(NOTE)}},
        {"id": "c2", "type": "function", "function": {"name": "weather", "arguments": "{}"}},
    ]
    replies = [{"role": "assistant", "tool_calls": calls}, {"role": "assistant", "content": "Done."}]
    client, sent = scripted(openai.AsyncOpenAI, *({"choices": [{"message": reply}]} for reply in replies))
    toolbox, messages = Toolbox(memory), [ASKED]
    for _ in replies:
        reply = (await client.chat.completions.create(model="m", messages=messages, tools=toolbox.openai())).choices[0]
        messages += [reply.message, *await toolbox.answer(reply.message)]
    await ChatMemory(memory).remember(messages)
    assert [message.get("tool_call_id") for message in sent[1]["messages"]] == [None, None, "c1"]
    assert await texts(memory) == [NOTE["content"], ASKED["content"], "Done."]


async def test_a_responses_loop_calls_tools_and_is_remembered(memory):
    call = {"type": "function_call", "call_id": "c1", "name": "remember", "arguments": json.dumps(NOTE)}
    done = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    client, sent = scripted(openai.AsyncOpenAI, {"output": [call]}, {"output": [done]})
    toolbox, items = Toolbox(memory), [ASKED]
    for _ in range(2):
        response = await client.responses.create(model="m", input=items, tools=toolbox.openai_responses())
        items += [*response.output, *await toolbox.answer(response)]
    await ChatMemory(memory).remember(items)
    assert json.loads(sent[1]["input"][-1]["output"])["outcome"] == "created"
    assert await texts(memory) == [NOTE["content"], ASKED["content"], "Done."]


async def test_an_anthropic_loop_calls_tools_and_is_remembered(memory):
    uses = [{"type": "tool_use", "id": f"t{n}", "name": "remember", "input": one} for n, one in enumerate([NOTE, {}])]
    contents = [uses, [{"type": "text", "text": "Done."}]]
    client, sent = scripted(anthropic.AsyncAnthropic, *({"role": "assistant", "content": one} for one in contents))
    toolbox, messages = Toolbox(memory), [ASKED]
    for _ in contents:
        reply = await client.messages.create(model="m", max_tokens=99, messages=messages, tools=toolbox.anthropic())
        messages += [{"role": "assistant", "content": reply.content}, *await toolbox.answer(reply)]
    await ChatMemory(memory).remember(messages)
    assert [block["is_error"] for block in sent[1]["messages"][-1]["content"]] == [False, True]
    assert await texts(memory) == [NOTE["content"], ASKED["content"], "Done."]


async def test_whole_responses_serve_in_place_of_their_messages(memory):
    call = {"id": "c1", "type": "function", "function": {"name": "remember", "arguments": json.dumps(NOTE)}}
    done = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    message = {"role": "assistant", "content": "Noting.", "tool_calls": [call]}
    client, _ = scripted(openai.AsyncOpenAI, {"choices": [{"message": message}]}, {"output": [done]})
    completion = await client.chat.completions.create(model="m", messages=[ASKED])
    response = await client.responses.create(model="m", input=[ASKED])
    assert len(await Toolbox(memory).answer(completion)) == 1
    await ChatMemory(memory).remember([{"id": "msg_1"}, ASKED | {"name": " "}, completion, response])
    assert await texts(memory) == [NOTE["content"], ASKED["content"], "Noting.", "Done."]
