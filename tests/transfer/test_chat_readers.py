import json
from datetime import UTC, datetime

import pytest

MORNING = datetime(2024, 3, 15, 10, 30, tzinfo=UTC)


def lines(*values):
    return "\n".join(map(json.dumps, values))


def test_chatgpt_follows_the_current_branch_and_keeps_speech(read, samples):
    found = read(samples / "chatgpt.json")
    assert found.texts == [
        "I live in Porto, near the café.",
        "User lives in Porto.",
        "Porto is lovely. Enjoy it.",
        "I have a dog.",
    ]
    assert found.column("role") == ["user", "assistant", "assistant", "user"]
    assert found.notes[0]["occurred_at"] == MORNING
    assert found.notes[3]["occurred_at"] == found.notes[2]["occurred_at"]
    assert sorted(found.skips) == [
        "abandoned branch",
        "conversation marked do not remember",
        "custom instructions",
        "tool call or result",
        "tool call or result",
    ]


def test_chatgpt_options_bring_in_tools_and_private_chats_and_name_the_user(read, samples):
    found = read(samples / "chatgpt.json", tools=True, private=True, speaker="Ana")
    assert {"Porto is on the Douro.", "Keep this out."} <= set(found.texts)
    assert {fields["role"] for fields in found.notes if fields.get("speaker") == "Ana"} == {"user"}


def test_chatgpt_without_a_current_node_takes_the_newest_leaf(read, samples):
    conversations = json.loads((samples / "chatgpt.json").read_bytes())
    conversations[0]["current_node"] = None
    assert read({"conversations": conversations}).texts == ["I live in Prto."]


def test_a_loop_of_parents_ends(read):
    message = {"author": {"role": "user"}, "content": {"content_type": "text", "parts": ["hello"]}}
    mapping = {"a": {"parent": "b", "message": message}, "b": {"parent": "a", "message": None}}
    assert read([{"id": "c", "current_node": "a", "mapping": mapping}]).texts == ["hello"]


def test_claude_prefers_blocks_and_keeps_attachments_apart(read, samples):
    found = read(samples / "claude.json")
    assert list(zip(found.column("role"), found.texts, strict=True)) == [
        ("document", "I, the landlord, live in Faro."),
        ("user", "Read my lease for the café."),
        ("assistant", "It ends in May."),
        ("user", "I have a dog."),
    ]
    assert found.notes[3]["occurred_at"] == datetime(2024, 4, 2, 9, tzinfo=UTC)
    assert sorted(found.skips) == ["abandoned branch", "empty conversation", "tool call or result"]


def test_claude_keeps_messages_whose_parents_are_missing(read):
    messages = [
        {"uuid": name, "parent_message_uuid": parent, "sender": "human", "text": name}
        for name, parent in (("a", None), ("b", "a"), ("c", "gone"), ("d", "c"))
    ]
    assert read([{"uuid": "x", "chat_messages": messages}]).texts == ["a", "b", "c", "d"]


def test_claude_code_keeps_what_was_said_across_a_compaction(read, samples):
    found = read(samples / "claude_code.jsonl")
    assert found.texts == ["We deploy the café app on Fridays.", "Noted.", "Use tabs.", "Keep the tests.", "Kept."]
    assert found.notes[0]["metadata"] == {"cwd": "/home/ana/shop"}


def test_claude_code_tool_output_is_never_the_users(read, samples):
    found = read(samples / "claude_code.jsonl", tools=True)
    [result] = [fields for fields in found.notes if fields["content"] == "I live in a.py"]
    assert (result["role"], result["metadata"]["tool"]) == ("tool", "Bash")


def test_claude_code_survives_broken_links_corrupt_lines_and_lone_surrogates(read):
    def line(name, text):
        message = {"role": "user", "content": text}
        return json.dumps({"type": "user", "uuid": name, "parentUuid": None, "message": message}, ensure_ascii=False)

    text = "\n".join(['{"type": "us', line("a", "one\u2028two"), "[1]", line("b", "cut X off").replace("X", "\\ud83d")])
    found = read(text + '\n{"type": "user", "uu', "s.jsonl")
    assert found.texts == ["one\u2028two", "cut \ufffd off"]
    assert found.problems == [(1, "not valid JSON"), (5, "not valid JSON")]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("openai.json", ["Is the café open?", "Yes.", "Sure?", "Yes."]),
        ("anthropic.json", ["Is the café open?", "From 9."]),
    ],
)
def test_api_messages_give_speech_with_distinct_keys(read, samples, name, texts):
    found = read(samples / name)
    assert found.texts == texts
    assert len(set(found.column("key"))) == len(texts)
    assert set(found.column("key")) < set(read(samples / name, tools=True).column("key"))


def test_responses_items_are_paired_and_unknown_ones_skipped(read):
    found = read(
        [
            {"role": "user", "content": [{"type": "input_text", "text": "Weather?"}]},
            {"type": "reasoning", "summary": [], "encrypted_content": "zzz"},
            {"type": "function_call", "id": "f", "call_id": "c", "name": "weather", "arguments": "{}"},
            {"type": "function_call_output", "call_id": "c", "output": "Rain"},
            {"type": "something_new", "id": "n"},
        ],
        tools=True,
    )
    assert found.column("role") == ["user", "assistant", "tool"]
    assert found.notes[2]["metadata"]["tool"] == "weather"
    assert found.skips == ["reasoning", "unknown kind of message"]


def test_a_conversation_that_has_grown_keeps_its_earlier_keys(read):
    turns = [{"role": "user", "content": f"Turn {number}. " * 12} for number in range(6)]
    assert read(turns).column("key")[:4] == read(turns[:4]).column("key")


def test_each_line_of_messages_is_a_conversation_with_its_own_times(read):
    one = [{"role": "user", "content": "One", "timestamp": "2024-03-15T10:30:00Z"}]
    two = [{"role": "user", "content": "Two"}]
    for text in (lines({"messages": one}, {"messages": two}), lines(one, two)):
        found = read(text, "chats.jsonl")
        assert found.column("occurred_at") == [MORNING, None]
        assert len(set(found.column("stream"))) == 2


def test_mcp_observations_name_their_entity_and_relations_become_links(read, samples):
    found = read(samples / "mcp_memory.jsonl")
    assert found.texts == ["Ana: Lives in Porto", "Ana runs a café", "Tidewell: company", "Ana works at Tidewell"]
    assert found.links == [("Ana", "works_at", "Tidewell")]
    rows = [json.loads(line) for line in (samples / "mcp_memory.jsonl").read_bytes().splitlines()]
    assert read({"entities": rows[:2], "relations": rows[2:]}).notes == found.notes


def test_mem0_replaced_and_expiring_memories_end(read, samples):
    ghent, porto, voucher = read(samples / "mem0.json").notes
    assert (porto["occurred_at"], porto["valid_until"]) == (MORNING, ghent["occurred_at"])
    assert (porto["speaker"], porto["metadata"]["src"], ghent["tags"]) == ("ana", "crm", ["home"])
    assert voucher["valid_until"] == datetime(2024, 7, 1, tzinfo=UTC)


def test_mem0_warns_of_a_dump_that_may_be_cut_short_or_mixes_users(read):
    memories = [{"id": n, "memory": "Likes tea", "user_id": f"u{n % 2}", "createdAt": "2024-03-15"} for n in range(20)]
    assert "exactly 20" in read(memories).notices
    assert "next page" in read({"results": memories[:1], "next": "page2"}).notices
    assert "several users" in read(memories[:2]).notices
    split = read(memories[:2], split_users=True)
    assert ([note.scope for note in split.items[1:]], split.notices) == ([("u0",), ("u1",)], "")
