"""A tour of memwell that needs no network and leaves nothing behind."""

import asyncio
import os
import secrets
import tempfile
from pathlib import Path

import memwell
from memwell.plugs import Draft, Drop
from memwell.testing import crash

CHAT = [
    {"role": "user", "content": "I live in Porto."},
    {"role": "assistant", "content": "Noted. Which plan is your team on?"},
    {"role": "user", "content": "The annual one, and our last invoice was charged twice."},
    {"role": "user", "content": "ping"},
]
TASKS = [
    ("refund", "Asked finance to refund the double charge."),
    ("refund", "The refund is blocked on the bank's reference number."),
    ("export", "The CSV export is done."),
]
HANDBOOK = "# Support handbook\n\n" + "\n\n".join(
    f"## {heading}\n\n{rule}\n\n" + "Write down what you did, so that the next person can carry on. " * 7
    for heading, rule in [
        ("Outages", "Post an update on the status page every thirty minutes."),
        ("Escalation", "Page the engineer on call only for data loss."),
        ("Refunds", "An invoice that was charged twice is refunded within five working days."),
    ]
)


def tag_billing(draft: Draft) -> Draft | Drop:
    """A custom plug."""
    if draft.text == "ping":
        return Drop("health check")
    return draft.replace(tags=(*draft.tags, "billing")) if "invoice" in draft.text else draft


def heading(text: str) -> None:
    print(f"\n== {text}")


async def remember_concurrently(ana: memwell.Scope, handbook: memwell.Scope) -> None:
    heading("A chat, a task list and a document, remembered concurrently")
    chat, tasks, document = await asyncio.gather(
        ana.remember(CHAT, speaker="Ana", stream="chat"),
        ana.remember_many({"content": text, "task": task, "role": "assistant"} for task, text in TASKS),
        handbook.remember(HANDBOOK, role="document"),
    )
    print(f"{len(chat.moments)} turns, {len(tasks)} task notes, and a document in {len(document.chunks)} chunks")
    print("Tasks:", ", ".join(f"{task.name} is {task.status}" for task in await ana.tasks.list()))
    print(
        f"The custom plug dropped a {chat.dropped}, and tagged:", [m.text async for m in ana.moments(tags=["billing"])]
    )


async def show_built_in_plugs(ana: memwell.Scope) -> None:
    heading("Secrets are sealed")
    receipt = await ana.remember(f"Our deploy token is ghp_{secrets.token_hex(18)}, it expires soon.", speaker="Ana")
    print(receipt.moments[0].text)

    heading("A mission drops filler and raises what matters")
    for text in ("ok thanks!", "We decided to bill in euros only."):
        receipt = await ana.remember(text, mission="code_agent")
        print(
            f"{text!r}:", receipt.dropped or f"kept as {receipt.categories}, importance {receipt.moments[0].importance}"
        )

    heading("A newer fact supersedes an older one")
    await ana.remember("I moved to Ghent last week.", speaker="Ana")
    for fact in await ana.facts.history("Ana"):
        print(f"{fact.subject}, {fact.attribute}: {fact.value} ({'current' if fact.current else 'history'})")


async def kill_an_actor(memory: memwell.Memory) -> None:
    heading("Killing the Focus actor, which holds the indexes")
    await crash(memory, "focus")
    for name, actor in (await memory.status()).actors.items():
        print(f"{name:12}{actor.state:9}restarts: {actor.restarts}")


async def main(path: Path) -> None:
    async with memwell.open(path, plugs=[tag_billing], secret_key=os.urandom(32)) as memory:
        ana, handbook = memory.scope("user", "ana"), memory.scope("handbook")
        await ana.remember("Answer briefly.", kind="instruction")
        await remember_concurrently(ana, handbook)
        await show_built_in_plugs(ana)
        await kill_an_actor(memory)
        for question in ("Where does Ana live?", "Will the invoice that was charged twice be refunded?"):
            heading(question)
            print((await ana.including(handbook).recall(question, max_tokens=500)).render())
        heading("Why the best hit ranks first")
        (hit,) = await ana.search("Why is the refund blocked?", limit=1)
        print(hit.excerpt, hit.explain(), sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "tour.db"))
