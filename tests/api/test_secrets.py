import base64
import logging
import stat
import traceback

import numpy as np
import pytest

import memwell
from memwell.plugs import Halt, extract
from tests.cases.secret_cases import FILES, fake, load
from tests.probes import found, on_disk, texts

TOKEN = fake("ghp_{alnum:36}")
MARKER = "[secret: GitHub token]"
PASSWORD = fake("{alnum:12}7")
OLD, NEW = bytes([1] * 32), bytes([2] * 32)


def agree(request):
    return True


async def keep(scope, text=f"Deploy with {TOKEN} today."):
    (secret,) = (await scope.remember(text)).secrets
    return secret


async def test_the_sentence_stays_and_search_finds_it_by_the_label(open_memory, path):
    memory = open_memory(path, authorizer=agree)
    secret = await keep(memory)
    assert (secret.label, secret.kept) == ("GitHub token", True)
    assert await found(memory, "github token") == [f"Deploy with {MARKER} today."]
    assert await memory.reveal(secret.id) == TOKEN
    assert not on_disk(path, TOKEN[4:])


async def test_no_secret_of_the_cases_reaches_the_file_or_a_packet(open_memory, path):
    memory = open_memory(path)
    cases = [case for case in load(FILES[0]) if case.secret]
    receipts = await memory.remember_many([case.text for case in cases])
    assert all(receipt.secrets for receipt in receipts)
    packets = "".join([(await memory.recall(case.text)).render() for case in cases])
    await memory.aclose()
    stored = path.read_bytes()
    assert [case.kind for case in cases if case.secret[-12:].encode() in stored or case.secret in packets] == []


WAYS_IN = {
    "title": lambda m, id: m.remember("Hello", title=TOKEN),
    "tags": lambda m, id: m.remember("Hello", tags=[TOKEN]),
    "metadata": lambda m, id: m.remember("Hello", metadata={"ci": [{"auth": TOKEN}]}),
    "identifiers": lambda m, id: m.remember("Hello", key=TOKEN, stream=TOKEN, task=TOKEN),
    "speaker and origin": lambda m, id: m.remember("I live in Porto.", speaker=TOKEN, origin=TOKEN),
    "recipe": lambda m, id: m.remember("Hello", recipe=memwell.Recipe(f"gh auth {TOKEN}")),
    "label": lambda m, id: m.remember("Hello", secret=True, label=TOKEN),
    "mapping": lambda m, id: m.remember({"service": "ci", "credentials": {"github": TOKEN}}),
    "tool call": lambda m, id: m.remember(
        {"role": "assistant", "tool_calls": [{"function": {"name": "login", "arguments": f'{{"t": "a\\n{TOKEN}"}}'}}]}
    ),
    "long text": lambda m, id: m.remember(f"# {TOKEN}\n\n" + f"The deploy needs {TOKEN} to run. " * 200),
    "signal": lambda m, id: m.signal(f"Alice token is {TOKEN}"),
    "update": lambda m, id: m.update(id, text=f"Now {TOKEN}", metadata={"t": TOKEN}, reason=TOKEN),
    "reason": lambda m, id: m.forget(id, reason=f"it held {TOKEN}"),
    "actor": lambda m, id: m.acting_as(TOKEN).pin(id),
    "link": lambda m, id: m.link(id, TOKEN, TOKEN),
    "query": lambda m, id: m.recall(f"hello, who used {TOKEN}?"),
    "a plug": lambda m, id: m.remember("Hello", plugs=[lambda draft: Halt(draft.replace(text=f"Hi {TOKEN}"))]),
}


@pytest.mark.parametrize("way", WAYS_IN)
async def test_however_it_comes_a_secret_reaches_no_file_embedder_adapter_log_or_repr(open_memory, path, caplog, way):
    seen = []

    class Spy:
        name = "spy"

        def embed(self, texts, *, purpose):
            seen.append(texts)
            return np.ones((len(texts), 8), dtype=np.float32)

    def reranker(query, texts):
        seen.append((query, texts))
        return [1.0] * len(texts)

    caplog.set_level(logging.DEBUG)
    adapters = memwell.Adapters(extractor=lambda *given, **named: seen.append((given, named)))
    memory = open_memory(path, embedder=Spy(), reranker=reranker, adapters=adapters)
    first, _ = await memory.remember_many(["Hello there", "Hello again"])
    result = await WAYS_IN[way](memory, first.id)
    seen += [result, caplog.text, (await memory.recall("hello")).render(), [one async for one in memory.moments()]]
    assert TOKEN[4:] not in repr(seen)
    assert not on_disk(path, TOKEN[4:])


async def test_a_replaced_pipeline_cannot_leave_pieces_of_a_secret_in_what_it_extracted(open_memory, path):
    memory = open_memory(path, pipeline=[extract])
    await memory.remember("Ana told Ben that the password is Zanzibar-Quokka-Umbrella-7.")
    await memory.remember("My wifi password is Xylophone#2031!")
    assert not on_disk(path, "Quokka") and not on_disk(path, "Xylophone")


async def test_a_secret_that_a_later_message_repeats_is_sealed_there_too(open_memory, path):
    memory = open_memory(path, authorizer=agree)
    receipt = await memory.remember(
        [
            {"role": "user", "content": f"The db password is {PASSWORD}"},
            {"role": "assistant", "content": f"I connected with {PASSWORD} and it worked."},
            {"role": "user", "content": "Now list the tables."},
        ]
    )
    assert [len(moment.secrets) for moment in receipt.moments] == [1, 1, 0]
    assert await memory.reveal(receipt.moments[1].secrets[0].id) == PASSWORD
    assert not on_disk(path, PASSWORD)


async def test_an_error_does_not_quote_the_secret(open_memory):
    def failing(draft):
        raise ValueError(draft.text)

    with pytest.raises(memwell.PlugError) as raised:
        await open_memory(pipeline=[failing]).remember(TOKEN)
    assert TOKEN not in "".join(traceback.format_exception(raised.value)) + repr(raised.value)


@pytest.mark.parametrize("verb", ["remember", "signal"])
async def test_a_whole_text_can_be_sealed_under_a_label(open_memory, path, verb):
    memory = open_memory(path, authorizer=agree)
    receipt = await getattr(memory, verb)("Ana hides it under the zqflowerpot.", secret=True, label="spare key 12")
    assert await found(memory, "spare key") == ["[secret: spare key 12]"]
    moment = await memory.update(receipt.id, tags=["home"])
    assert await memory.reveal(moment.secrets[0].id) == "Ana hides it under the zqflowerpot."
    moment = await memory.update(receipt.id, text="Now under the zqdoormat.")
    assert [await memory.reveal(secret.id) for secret in moment.secrets] == ["Now under the zqdoormat."]
    assert not on_disk(path, "zqflowerpot") and not on_disk(path, "zqdoormat")


async def test_a_repeat_folds_only_if_its_secret_is_the_same(memory):
    outcomes = [(await memory.remember(f"Use {fake('ghp_{alnum:36}', n)}")).outcome for n in (1, 1, 2)]
    assert outcomes == ["created", "unchanged", "created"]


async def test_an_update_keeps_a_secret_that_it_leaves_and_replaces_one_that_it_changes(open_memory):
    memory = open_memory(authorizer=agree)
    receipt = await memory.remember(f"The password is {PASSWORD}")
    assert (await memory.update(receipt.id, tags=["db"])).secrets == receipt.secrets
    (secret,) = (await memory.update(receipt.id, text=f"The password is {PASSWORD}x")).secrets
    assert await memory.reveal(secret.id) == f"{PASSWORD}x"


async def test_a_secret_opens_only_in_its_scope_and_while_its_moment_stands(open_memory):
    memory = open_memory(authorizer=agree)
    ana = memory.scope("ana")
    receipt = await ana.remember(TOKEN)
    for other in (memory, memory.scope("ben"), memory.scope("ben").including(ana)):
        with pytest.raises(memwell.NotFound):
            await other.reveal(receipt.secrets[0].id)
    await ana.forget(receipt.id)
    with pytest.raises(memwell.NotFound):
        await ana.reveal(receipt.secrets[0].id)
    await ana.restore(receipt.id)
    assert await ana.reveal(receipt.secrets[0].id) == TOKEN


@pytest.mark.parametrize("authorizer", [None, lambda request: False, lambda request: "yes", lambda request: 1 / 0])
async def test_nothing_but_the_authorizers_yes_reveals(open_memory, authorizer):
    memory = open_memory(authorizer=authorizer)
    with pytest.raises(memwell.NotAuthorized):
        await memory.reveal((await keep(memory)).id)


async def test_the_authorizer_is_told_who_asks_for_what(open_memory):
    asked = []

    async def authorizer(request):
        asked.append(request)
        return True

    ana = open_memory(authorizer=authorizer).scope("ana")
    secret = await keep(ana)
    await ana.acting_as("deployer").reveal(secret.id, context={"job": 7})
    assert asked == [memwell.RevealRequest(secret.id, "GitHub token", ("ana",), "deployer", {"job": 7})]


async def test_a_new_key_seals_while_the_old_one_still_opens(open_memory):
    before = await keep(open_memory(secret_key=OLD))
    both = open_memory(secret_key=[NEW, OLD], authorizer=agree)
    after = await keep(both, f"Again {TOKEN}")
    assert await both.reveal(before.id) == await both.reveal(after.id) == TOKEN
    newest = open_memory(secret_key=NEW, authorizer=agree)
    assert await newest.reveal(after.id) == TOKEN
    with pytest.raises(memwell.NotAuthorized, match="None of the keys"):
        await newest.reveal(before.id)
    assert len(await found(newest, "token")) == 2


async def test_the_key_may_come_from_a_callable_or_the_environment(open_memory, monkeypatch):
    async def from_vault():
        return OLD

    secret = await keep(open_memory(secret_key=from_vault))
    monkeypatch.setenv("MEMWELL_SECRET_KEY", base64.b64encode(OLD).decode())
    assert await open_memory(secret_key=None, authorizer=agree).reveal(secret.id) == TOKEN
    with pytest.raises(memwell.NotAuthorized):
        await open_memory(secret_key=NEW, authorizer=agree).reveal(secret.id)


async def test_a_private_key_file_is_made_on_first_need_away_from_the_database(open_memory, path, monkeypatch):
    folder = path.parent / "configuration"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    memory = open_memory(path, secret_key=None)
    await memory.remember("Nothing secret.")
    assert not folder.exists()
    secret = await keep(memory)
    (key_file,) = (folder / "memwell").iterdir()
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    assert not on_disk(path, key_file.read_text().strip())
    assert await open_memory(path, secret_key=None, authorizer=agree).reveal(secret.id) == TOKEN
    key_file.unlink()
    with pytest.raises(memwell.NotAuthorized, match="no key"):
        await open_memory(path, secret_key=None, authorizer=agree).reveal(secret.id)
    assert not key_file.exists()


@pytest.mark.parametrize("trouble", ["callable", "variable", "folder"])
async def test_with_no_key_to_be_had_the_secret_is_redacted_and_not_kept(open_memory, path, monkeypatch, trouble):
    if trouble == "variable":
        monkeypatch.setenv("MEMWELL_SECRET_KEY", "not a key")
    if trouble == "folder":
        (path.parent / "file").touch()
        monkeypatch.setenv("XDG_CONFIG_HOME", str(path.parent / "file"))
    memory = open_memory(path, secret_key=(lambda: 1 / 0) if trouble == "callable" else None, authorizer=agree)
    receipt = await memory.remember(f"Use {TOKEN}")
    assert (receipt.secrets[0].kept, await texts(memory)) == (False, [f"Use {MARKER}"])
    assert "not kept" in receipt.warnings[0]
    with pytest.raises(memwell.NotFound, match="not kept"):
        await memory.reveal(receipt.secrets[0].id)


@pytest.mark.parametrize("key", [b"short", "x" * 32, []])
def test_a_malformed_key_is_refused_on_opening(path, key):
    with pytest.raises(memwell.InvalidInput, match="32 bytes"):
        memwell.open(path, secret_key=key)


async def test_only_the_setting_turns_detection_off(open_memory, new_target):
    replaced = open_memory(new_target(), pipeline=[])
    off = open_memory(new_target(), settings=memwell.Settings(detect_secrets=False))
    assert (await replaced.remember(TOKEN)).moments[0].text == MARKER
    assert (await off.remember(TOKEN)).moments[0].text == TOKEN


async def test_a_phone_number_stays_in_the_text_unless_it_is_to_be_sealed(open_memory, new_target):
    text = "Ana's phone number is +44 20 7946 0958."
    assert (await open_memory(new_target()).remember(text)).moments[0].text == text
    sealing = open_memory(new_target(), settings=memwell.Settings(phones="seal"), authorizer=agree)
    assert await sealing.reveal((await keep(sealing, text)).id) == "+44 20 7946 0958"
    assert "7946" not in (await sealing.recall("Ana's phone number")).render()


async def test_a_reveal_is_audited_whether_or_not_it_is_allowed(open_memory):
    memory = open_memory(authorizer=lambda request: request.by == "deployer")
    receipt = await memory.remember(f"Deploy with {TOKEN}")
    await memory.acting_as("deployer").reveal(receipt.secrets[0].id)
    with pytest.raises(memwell.NotAuthorized):
        await memory.acting_as("intern").reveal(receipt.secrets[0].id)
    audit = await memory.history.log(receipt.id)
    assert {(entry.event, entry.by) for entry in audit} >= {("revealed", "deployer"), ("reveal_refused", "intern")}
    assert TOKEN not in repr(audit)


@pytest.mark.parametrize(
    ("phones", "values"),
    [
        ("mask", ["***-0958"] * 2),
        ("raw", ["+44 20 7946 0958", "+44 20 7111 0958"]),
        ("seal", ["[secret: phone number]"] * 2),
    ],
)
async def test_a_changed_number_supersedes_even_when_the_two_look_alike(open_memory, phones, values):
    memory = open_memory(settings=memwell.Settings(phones=phones))
    for number in ("+44 20 7946 0958", "+44 20 7111 0958"):
        await memory.remember(f"My phone number is {number}.")
    assert [(fact.value, fact.current) for fact in await memory.facts.history()] == [
        (values[0], False),
        (values[1], True),
    ]


@pytest.mark.parametrize("fields", [{"title": "Wifi password (home)"}, {"key": "db_password"}, {"tags": ["password"]}])
async def test_a_bare_value_is_sealed_when_its_title_key_or_tag_names_it(open_memory, path, fields):
    memory = open_memory(path, authorizer=agree)
    receipt = await memory.remember(PASSWORD, **fields)
    assert await memory.reveal(receipt.secrets[0].id) == PASSWORD
    await memory.update(receipt.id, text=f"{PASSWORD}9")
    assert await texts(memory) == ["[secret: password]"] and not on_disk(path, PASSWORD)


@pytest.mark.parametrize("reply", ["{}", "sure, it's {}."])
async def test_the_reply_to_a_request_for_a_password_is_sealed(open_memory, path, reply):
    chat = [("assistant", "I can help. What is your password?"), ("user", reply.format(PASSWORD))]
    receipt = await open_memory(path).remember([{"role": role, "content": text} for role, text in chat])
    assert receipt.moments[1].text == reply.format("[secret: password]")
    assert len(receipt.secrets) == 1 and not on_disk(path, PASSWORD)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What is your password?", "forgotten"),
        ("I can reset your password. What is your username?", "jdoe1987"),
        ("What is the password reset ticket?", "Xk29dkqPz"),
    ],
)
async def test_other_replies_are_kept(memory, question, reply):
    await memory.remember([{"role": "assistant", "content": question}, {"role": "user", "content": reply}])
    assert await texts(memory) == [question, reply]


async def test_a_text_that_is_already_on_disk_cannot_be_sealed_afterwards(memory):
    id = (await memory.remember("Under the flowerpot.", key="spare")).id
    for late in (memory.update(id, secret=True), memory.remember("Under the flowerpot.", key="spare", secret=True)):
        with pytest.raises(memwell.NotAllowed, match="Erase it"):
            await late
    held = await memory.remember("Under the mat.", persist=False)
    assert (await memory.update(held.id, secret=True, label="key")).text == "[secret: key]"


async def test_a_name_that_held_a_secret_stays_the_same_through_updates_and_selects_its_moment(open_memory):
    memory = open_memory(plugs=[lambda draft: draft])
    for seed in range(8):
        name = f"the wifi password is {fake('{alnum:12}7', seed)} if you need it"
        (first,) = (await memory.remember("one", key=name, stream=name)).moments
        second = await memory.update(first.id, text="two")
        assert (second.key, second.stream) == (first.key, first.stream)
        assert [await memory.count(key=key) for key in (name, first.key)] == [1, 1]
