"""Answers one HTTP request: with the page, with a link, or with a refusal."""

import gzip
import ipaddress
import json
import logging
import secrets
import socket
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Final
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

import trio
from websockets.http11 import Request
from websockets.server import ServerProtocol

from spitnet.protocol.wire import MAX_GUEST_FRAME_BYTES
from spitnet.transport.http import Exchange
from spitnet.transport.http_link import HttpLink
from spitnet.transport.links import ByteStream
from spitnet.transport.websocket import WebSocket
from spitnet.web.site import Site

# Closes the WebSocket of a page that was loaded from another version of the host.
STALE_PAGE: Final = 4001

_POLICY: Final = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# Or websockets would report a stranger's bad request on the terminal, over the table.
_QUIET: Final = logging.Logger("websockets", logging.CRITICAL + 1)


class Server:
    def __init__(self, site: Site, host_pages: Mapping[str, Callable[[], str]] = {}) -> None:
        """`host_pages` are for the host's own browser, by their secret paths. They have no scripts."""
        self._site, self._host_pages = site, host_pages
        self._links: WeakValueDictionary[str, HttpLink] = WeakValueDictionary()  # by their secret paths
        name = socket.gethostname().lower()
        short = name.partition(".")[0]
        self._names = {"localhost", name, short, f"{short}.local"}

    async def answer(self, stream: trio.SocketStream) -> ByteStream | bool:
        """Returns the link that the request opened, or else whether another request may follow."""
        exchange = Exchange(stream)
        try:
            return await exchange.read() and await self._route(exchange)
        except ValueError:
            await exchange.refuse(HTTPStatus.BAD_REQUEST)
            return False

    async def _route(self, exchange: Exchange) -> ByteStream | bool:
        host, path = exchange.header("host"), exchange.path
        is_link = path == "/socket" or path.startswith("/link")
        if not self._is_this_machine(host):  # another site's name that has been pointed at this address
            await exchange.refuse(HTTPStatus.FORBIDDEN, "Use the link that the host's screen shows.")
        elif exchange.method != ("POST" if path.startswith("/link") else "GET"):
            await exchange.refuse(HTTPStatus.METHOD_NOT_ALLOWED)
        elif is_link and exchange.header("origin") != f"http://{host}":
            await exchange.refuse(HTTPStatus.FORBIDDEN, "Only the table's own page may connect.")
        elif path == "/socket":
            return await self._open_websocket(exchange)
        elif path == "/link":
            return await self._open_http_link(exchange)
        elif link := self._links.get(path):
            await link.post(exchange.body)
            # A new connection for each move would cost it a round trip.
            await exchange.respond(HTTPStatus.OK, b"", "text/plain", {"Connection": "keep-alive"})
            return True
        elif path in ("/", "/board"):
            await self._send_page(exchange, host)
        elif make_page := self._host_pages.get(path):
            policy = {"Content-Security-Policy": f"{_POLICY}; style-src 'unsafe-inline'; img-src data:"}
            await exchange.respond(HTTPStatus.OK, make_page().encode(), "text/html", policy)
        elif path == "/table":
            await exchange.respond(
                HTTPStatus.OK, json.dumps(self._site.describe()).encode(), "application/json"
            )
        else:
            await exchange.refuse(HTTPStatus.NOT_FOUND)
        return False

    async def _send_page(self, exchange: Exchange, host: str) -> None:
        wanted = exchange.query("lang") or exchange.header("accept-language")
        page = self._site.gzipped("zh" if wanted.lower().startswith("zh") else "en")
        # Early Safari 15 doesn't count a WebSocket as 'self'.
        headers = {
            "Content-Security-Policy": f"{_POLICY}; {self._site.policy}; connect-src 'self' ws://{host}"
        }
        if "gzip" in exchange.header("accept-encoding"):
            headers["Content-Encoding"] = "gzip"
        else:
            page = gzip.decompress(page)
        await exchange.respond(HTTPStatus.OK, page, "text/html", headers)

    async def _open_websocket(self, exchange: Exchange) -> WebSocket | bool:
        protocol, stream = ServerProtocol(max_size=MAX_GUEST_FRAME_BYTES, logger=_QUIET), exchange.stream
        protocol.receive_data(exchange.raw)
        request = next(iter(protocol.events_received()), None)
        if not isinstance(request, Request) or protocol.close_expected():
            return False
        protocol.send_response(response := protocol.accept(request))
        await stream.send_all(b"".join(protocol.data_to_send()))
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            return False
        websocket = WebSocket(stream, protocol)
        if exchange.query("build") == self._site.build:
            return websocket
        await websocket.send_eof(STALE_PAGE)
        await stream.send_eof()
        async for _ in stream:  # closing with its hello unread would reset the link, and lose the reason
            pass
        return False

    async def _open_http_link(self, exchange: Exchange) -> HttpLink | bool:
        if exchange.query("build") != self._site.build:
            await exchange.refuse(HTTPStatus.CONFLICT, "Reload the page.")
            return False
        path = f"/link/{secrets.token_urlsafe(16)}"
        link = self._links[path] = HttpLink(exchange)
        await link.open(path)
        return link

    def _is_this_machine(self, host: str) -> bool:
        name = urlsplit(f"//{host}").hostname or ""
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name in self._names
        return True
