"""An MCP client that starts `memwell mcp` twice on one file, with the mcp extra."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters


async def call(path, tool, **arguments):
    command = ["-m", "memwell", "mcp", "--db", str(path)]
    async with Client(StdioServerParameters(command=sys.executable, args=command, env=dict(os.environ))) as client:
        return (await client.call_tool(tool, arguments)).structured_content


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "memory.db")
        asyncio.run(call(path, "remember", content="My greyhound is called Biscuit."))
        print(asyncio.run(call(path, "recall", query="What is my greyhound called?"))["text"])
