"""Tells terminals from browsers on the table's one port, within limits of time and number."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

import trio

from spitnet.protocol.wire import Encoding
from spitnet.transport.links import BROKEN, ByteStream, Links

# For the first byte and, from a browser, the whole request and its response.
REQUEST_S: Final = 3
# A hundred phones that load the page together may open six connections each.
MOST_WAITING: Final = 600

# Answers one HTTP request. Returns the link that it opened, or else whether another request may follow.
WebServer = Callable[[trio.SocketStream], Awaitable[ByteStream | bool]]


class Incoming:
    def __init__(self, links: Links, web: WebServer) -> None:
        self._links, self._web = links, web
        self._waiting: dict[trio.CancelScope, None] = {}  # the oldest first

    async def accept(self, stream: trio.SocketStream) -> None:
        """Runs one connection to its end, and raises nothing."""
        try:
            while (link := await self._identify(stream)) is True:
                pass
            if link is stream:
                await self._links.carry(stream)
            elif link:
                await self._links.carry(stream, link, Encoding.JSON)
        finally:
            stream.socket.close()

    async def _identify(self, stream: trio.SocketStream) -> ByteStream | bool:
        with trio.move_on_after(REQUEST_S) as waiting, suppress(*BROKEN):
            self._waiting[waiting] = None
            if len(self._waiting) > MOST_WAITING:
                oldest = next(iter(self._waiting))
                del self._waiting[oldest]
                oldest.cancel()
            try:
                # A frame starts with a zero, and HTTP with a letter. A browser that tries TLS first sends
                # neither, and falls back to HTTP when it is cut off.
                first = await stream.socket.recv(1, socket.MSG_PEEK)
                if first == b"\0":
                    return stream
                if first.isalpha():
                    return await self._web(stream)
            finally:
                self._waiting.pop(waiting, None)
        return False
