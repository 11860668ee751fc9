import runpy
from pathlib import Path

import pytest

# Each demo, and the module that it cannot run without. CrewAI's runs with its own tests.
DEMOS = {
    "agent_framework": "agent_framework",
    "autogen": "autogen_agentchat",
    "google_adk": "google.adk",
    "langchain": "langchain_core",
    "langgraph": "langchain.agents",
    "llama_index": "llama_index.core",
    "mcp": "mcp.client.client",
    "openai_agents": "agents",
    "plain_loop": "memwell",
    "pydantic_ai": "pydantic_ai",
}


@pytest.mark.parametrize("name", DEMOS)
def test_the_demo_recalls_in_a_later_run(name, capfd):
    pytest.importorskip(DEMOS[name], reason=f"needs the {name} extra")
    runpy.run_path(str(Path(__file__).parents[2] / "demo" / f"with_{name}.py"), run_name="__main__")
    assert "Biscuit" in capfd.readouterr().out
