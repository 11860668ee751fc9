"""What the servers share: where they listen, and who may reach them."""

import hmac
import ipaddress
import json
import socket
from collections.abc import Awaitable, Callable, MutableMapping
from importlib import metadata
from typing import TYPE_CHECKING, Any

from memwell import InvalidInput

if TYPE_CHECKING:
    import uvicorn

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

_SHORTEST_TOKEN = 16
_REFUSAL = {"code": "not_authorized", "message": "The token is missing or wrong.", "hint": "Send it as a bearer token."}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_access(host: str, token: str | None) -> None:
    """Refuse to serve beyond this machine without a token, or with one that is easy to guess."""
    hint = 'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"'
    if token is None and not is_loopback(host):
        raise InvalidInput("Serving on an address other than loopback needs a token, such as MEMWELL_TOKEN.", hint)
    if token is not None and len(token) < _SHORTEST_TOKEN:
        raise InvalidInput(f"The token must have at least {_SHORTEST_TOKEN} characters.", hint)


def requiring(token: str, app: App) -> App:
    """An ASGI app that answers 401 to every request without `Authorization: Bearer <token>`."""

    async def guarded(request: Message, receive: Receive, send: Send) -> None:
        scheme, _, given = dict(request.get("headers", ())).get(b"authorization", b"").partition(b" ")
        admitted = scheme.lower() == b"bearer" and hmac.compare_digest(given.strip(), token.encode())
        if admitted or request["type"] == "lifespan":
            await app(request, receive, send)
        elif request["type"] == "http":
            headers = [(b"content-type", b"application/json"), (b"www-authenticate", b"Bearer")]
            await send({"type": "http.response.start", "status": 401, "headers": headers})
            await send({"type": "http.response.body", "body": json.dumps({"error": _REFUSAL}).encode()})
        else:
            await send({"type": "websocket.close"})

    return guarded


def listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InvalidInput(f"Cannot listen on {host} port {port}: {error}.", "Choose another host or port.") from None
    # asyncio leaves this off for a socket that it did not make, and each answer then waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def run_server(server: "uvicorn.Server", listener: socket.socket) -> None:
    try:
        await server.serve([listener])
    finally:
        if server.started and not server.should_exit:  # cancelled, which uvicorn does not clear up after
            await server.shutdown([listener])


def version() -> str:
    try:
        return metadata.version("memwell")
    except metadata.PackageNotFoundError:  # run from a source tree
        return "0"
