"""CrewAI, with the crewai extra. Set CREWAI_DISABLE_TELEMETRY=true to keep it offline.

The memory is closed and opened again between two runs. The scripted model answers with what was recalled for it.
"""

import asyncio
import tempfile
from pathlib import Path

from crewai import Agent, BaseLLM, Crew, Task

import memwell
from memwell.integrations.crewai import MemwellMemory


class Model(BaseLLM):
    def call(self, messages, *given, **options):
        recalled = messages[-1]["content"].partition("Relevant memories:")[2].partition("\n\n")[0]
        return f"Final Answer: {recalled or 'Noted.'}"


async def run(path, user_id, text):
    async with memwell.open(path) as memory:
        agent = Agent(role="Assistant", goal="Help the user", backstory="Patient.", llm=Model(model="scripted"))
        task = Task(description=text, expected_output="One sentence.", agent=agent)
        crew = Crew(agents=[agent], tasks=[task], memory=MemwellMemory(memory.scope("user", user_id)))
        return (await crew.kickoff_async()).raw


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(run(path, "ana", "My greyhound is called Biscuit."))
        print(asyncio.run(run(path, "ana", "What is my greyhound called?")))
