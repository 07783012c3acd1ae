"""Answers one HTTP request: with a file of the page, with a WebSocket, or with a refusal."""

import ipaddress
import logging
import socket
from http import HTTPStatus
from typing import Final
from urllib.parse import parse_qs, urlsplit

import trio
from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from spitnet.protocol.wire import MAX_GUEST_FRAME_BYTES
from spitnet.transport.websocket import WebSocket
from spitnet.web.site import Site

MAX_REQUEST_BYTES: Final = 16_384
# Closes the WebSocket of a page that was loaded from another version of the host.
STALE_PAGE: Final = 4001

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Or websockets would report a stranger's bad request on the terminal, over the table.
_QUIET: Final = logging.Logger("websockets", logging.CRITICAL + 1)


class Server:
    def __init__(self, site: Site) -> None:
        self._site = site
        name = socket.gethostname().lower()
        short = name.partition(".")[0]
        self._names = {"localhost", name, short, f"{short}.local"}

    async def answer(self, stream: trio.SocketStream) -> WebSocket | None:
        protocol = ServerProtocol(max_size=MAX_GUEST_FRAME_BYTES, logger=_QUIET)
        request = await _read_request(stream, protocol)
        if request is None or protocol.close_expected():
            return None
        try:
            response = self._respond(protocol, request)
        except (LookupError, ValueError):  # a header that is missing, repeated or malformed
            response = protocol.reject(HTTPStatus.BAD_REQUEST, "Bad request.\n")
        protocol.send_response(response)
        await stream.send_all(b"".join(protocol.data_to_send()))
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            return None
        websocket = WebSocket(stream, protocol)
        if _query(request, "build") == self._site.build:
            return websocket
        await websocket.send_eof(STALE_PAGE)
        await stream.send_eof()
        async for _ in stream:  # closing with its hello unread would reset the link, and lose the reason
            pass
        return None

    def _respond(self, protocol: ServerProtocol, request: Request) -> Response:
        host, path = request.headers["Host"], urlsplit(request.path).path
        if not self._is_this_machine(host):  # another site's name that has been pointed at this address
            return protocol.reject(HTTPStatus.FORBIDDEN, "Use the link that the host's screen shows.\n")
        if request.method != "GET":
            return protocol.reject(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is allowed.\n")
        if path == "/socket":
            if request.headers.get("Origin") != f"http://{host}":
                return protocol.reject(HTTPStatus.FORBIDDEN, "Only the table's own page may connect.\n")
            return protocol.accept(request)
        wanted = _query(request, "lang") or request.headers.get("Accept-Language", "")
        if (file := self._site.get(path, "zh" if wanted.lower().startswith("zh") else "en")) is None:
            return protocol.reject(HTTPStatus.NOT_FOUND, "Not found.\n")
        is_gzipped = "gzip" in request.headers.get("Accept-Encoding", "")
        body = file.gzipped if is_gzipped else file.data
        headers = {
            "Connection": "close",
            "Content-Type": file.content_type,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-cache",
            "Content-Security-Policy": _POLICY,
            "X-Content-Type-Options": "nosniff",
        } | ({"Content-Encoding": "gzip"} if is_gzipped else {})
        return Response(HTTPStatus.OK, "OK", Headers(headers), body)

    def _is_this_machine(self, host: str) -> bool:
        name = urlsplit(f"//{host}").hostname or ""
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name in self._names
        return True


async def _read_request(stream: trio.SocketStream, protocol: ServerProtocol) -> Request | None:
    size = 0
    while size < MAX_REQUEST_BYTES and protocol.handshake_exc is None:
        if not (data := await stream.receive_some(MAX_REQUEST_BYTES - size)):
            break
        size += len(data)
        protocol.receive_data(data)
        for event in protocol.events_received():
            return event if isinstance(event, Request) else None
    return None


def _query(request: Request, name: str) -> str:
    return parse_qs(urlsplit(request.path).query).get(name, [""])[0]
