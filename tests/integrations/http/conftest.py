import asyncio
import secrets
from contextlib import suppress

import pytest


@pytest.fixture
def target(path):
    """The server uses only public verbs, so one kind of store will do."""
    return path


@pytest.fixture
def token():
    return secrets.token_urlsafe()


@pytest.fixture
async def start(memory, token):
    """Starts a real server on loopback, and gives its URL."""
    pytest.importorskip("fastapi", reason="needs the http extra")
    pytest.importorskip("uvicorn", reason="needs the http extra")
    from memwell.integrations.http import serve

    servers = []

    async def start(served=memory, **options):
        ready = asyncio.get_running_loop().create_future()
        options = {"port": 0, "token": token, "on_ready": ready.set_result, **options}
        servers.append(asyncio.create_task(serve(served, **options)))
        await asyncio.wait([ready, servers[-1]], return_when=asyncio.FIRST_COMPLETED)
        return ready.result() if ready.done() else servers.pop().result()

    start.servers = servers
    yield start
    for server in servers:
        server.cancel()
        with suppress(asyncio.CancelledError):
            await server
