"""The studio on this computer alone. It serves what it holds in memory, and opens no file for a request."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from handrec.formats.stream import MB
from handrec.model.problems import RequestError
from handrec.model.words import Message
from handrec.studio.entry import refusal
from handrec.studio.limits import REQUEST_LIMIT, SECONDS
from handrec.studio.workers import WorkerDied, Workers

HOST = "127.0.0.1"
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'self'; connect-src 'self'; object-src 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _refused(status: int, message: Message) -> Response:
    return Response(refusal(message), status, _HEADERS, "application/json")


class OwnPageOnly:
    """Another site can make a browser ask this port. Its `Host` or its `Origin` gives it away."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    def admits(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        return host in self.hosts and headers.get("origin") in (None, f"http://{host}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        admitted = scope["type"] == "lifespan" or self.admits(Headers(scope=scope))
        app = self.app if admitted else _refused(403, Message("studio/shell.not_own_page"))
        await app(scope, receive, send)


async def _body(request: Request) -> bytes | None:
    """None as soon as it is known to be too long."""
    if int(request.headers.get("content-length", 0)) > REQUEST_LIMIT:
        return None
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > REQUEST_LIMIT:
            return None
    return bytes(body)


def application(files: Mapping[str, bytes], port: int, seconds: float = SECONDS) -> Starlette:
    workers = Workers()
    under_way: dict[str, bytes] = {}  # how far each request has got, by the ticket that the page gave it

    async def file(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in files:
            return _refused(404, Message("studio/shell.no_such_page"))
        return Response(files[name], 200, _HEADERS, _TYPES[name.rpartition(".")[2]])

    async def progress(request: Request) -> Response:
        return Response(under_way.get(request.url.query, b"null"), 200, _HEADERS, "application/json")

    async def answer(request: Request) -> Response:
        ticket = request.url.query
        try:
            async with asyncio.timeout(seconds):
                body = await _body(request)
                if body is None:
                    return _refused(413, Message("studio/shell.too_large", megabytes=REQUEST_LIMIT // MB))
                reply = await workers.answer(body.decode(), lambda line: under_way.update({ticket: line}))
                return Response(reply, 200, _HEADERS, "application/json")
        except (UnicodeDecodeError, ClientDisconnect):
            return _refused(400, Message("studio/shell.not_a_request"))
        except TimeoutError:
            return _refused(504, Message("studio/shell.too_slow"))
        except WorkerDied:
            return _refused(500, Message("studio/shell.worker_died"))
        finally:
            under_way.pop(ticket, None)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await workers.open()
        yield
        await workers.close()

    routes = [
        Route("/answer", answer, methods=["POST"]),
        Route("/progress", progress),
        Route("/{name:path}", file),
    ]
    return Starlette(routes=routes, middleware=[Middleware(OwnPageOnly, port)], lifespan=lifespan)


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as fault:
        reason = os.strerror(fault.errno or 0)
        raise RequestError(Message("studio/shell.no_port", port=port, reason=reason)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply can wait 40 ms
    return listener


def server_for(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(app, log_level="error", ws="none", lifespan="on", timeout_graceful_shutdown=1)
    return uvicorn.Server(config)


def serve(files: Mapping[str, bytes], listener: socket.socket) -> None:
    server_for(application(files, listener.getsockname()[1])).run([listener])
