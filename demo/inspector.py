"""Make a small store to look at in the inspector.

python demo/inspector.py demo.db
memwell serve --db demo.db
"""

import asyncio
import secrets
import sys
from datetime import UTC, datetime

import memwell

# Each sitting: when it began, and the turns, Ana's first.
SITTINGS = {
    datetime(2026, 1, 12, 9, 30, tzinfo=UTC): [
        "I live in Porto with my partner Tomas and our dog Biscuit.",
        "Good to know. What do you do in Porto?",
        "I work at Tidewell as a hydrologist. My manager is Priya Nair.",
        "Noted. I will keep Tidewell and Priya in mind when we plan your weeks.",
        "I am allergic to peanuts, so leave them out of any recipe.",
    ],
    datetime(2026, 2, 3, 18, 5, tzinfo=UTC): [
        "Yesterday I had an interview with Deltaworks in Ghent. Marta Claes leads their flood team.",
        "How did it go, and would you have to move?",
        "It went well. If they make an offer we would move in the spring, and Tomas can work from anywhere.",
    ],
    datetime(2026, 3, 20, 8, 15, tzinfo=UTC): [
        "I moved to Ghent last week. We found a flat by the river, ten minutes from the office.",
        "Congratulations on the move! How is Biscuit settling in?",
        "Biscuit loves the Citadelpark, but he needs a vet in Ghent before his booster on 14 April.",
        "I will remind you a week before. Shall I look for vets near the flat?",
        "Yes please. I work at Deltaworks now, and my manager is Marta Claes.",
    ],
    datetime(2026, 4, 15, 19, 40, tzinfo=UTC): [
        "Took Biscuit to Dr. Peeters yesterday for his booster. She wants him to lose a kilo.",
        "A longer evening walk would do it. Anything else coming up?",
        "My sister Rita lives in Lisbon, and she is visiting us in Ghent on 9 May.",
        "I have put Rita's visit down for 9 May.",
        f"For the model runs, the Deltaworks database password is {secrets.token_hex(8)}",
    ],
}


async def fill(memory: memwell.Memory) -> None:
    ana = memory.scope("user", "ana")
    await ana.remember("Answer briefly, in metric units.", kind="instruction", occurred_at=min(SITTINGS))
    for began, turns in SITTINGS.items():
        for number, text in enumerate(turns):
            said = {"speaker": "assistant" if number % 2 else "Ana", "stream": "chat"}
            receipt = await ana.remember(text, occurred_at=began.replace(minute=began.minute + number), **said)
            if "allergic" in text:
                await ana.pin(receipt.id, reason="It matters for her health.")
    await memory.scope("user", "ben").remember("I live in Brno and I play the cello.", speaker="Ben")
    await memory.scope("handbook").remember("Refunds take five working days.", role="document", title="Refunds")


async def main(path: str) -> None:
    # A key that is thrown away, so that the demo does not make the user's key file.
    async with memwell.open(path, secret_key=secrets.token_bytes(32)) as memory:
        await fill(memory)
    print(f"Now run: memwell serve --db {path}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "demo.db"))
