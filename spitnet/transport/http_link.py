"""A link over plain HTTP, for a browser whose WebSocket hangs. It too looks like a stream of frames.

One response, which never ends, carries the host's messages. The guest posts its own, a request at a time so
that they keep their order. Either way, each message is a line.
"""

from contextlib import suppress
from http import HTTPStatus

import trio

from spitnet.protocol import wire
from spitnet.transport.http import Exchange
from spitnet.transport.links import BROKEN


class HttpLink:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._outgoing = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._post, self._posted = trio.open_memory_channel[bytes](0)

    async def open(self, path: str) -> None:
        """The first line says where to post."""
        # A browser holds back the start of a response of most other types, to guess what it is.
        head = self._exchange.head(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        await self._exchange.stream.send_all(head + self._exchange.chunk(f"{path}\n".encode()))

    async def post(self, lines: bytes) -> None:
        if frames := b"".join(map(wire.with_length, lines.splitlines())):
            await self._post.send(frames)

    async def receive_some(self, max_bytes: int) -> bytes:
        """One or more whole messages, or nothing at the end."""
        frames = b""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._notice_close, nursery.cancel_scope)
            frames = await self._posted.receive()
            nursery.cancel_scope.cancel()
        return frames

    async def _notice_close(self, waiting: trio.CancelScope) -> None:
        with suppress(*BROKEN):
            await self._exchange.stream.receive_some(1)
        waiting.cancel()

    async def send_all(self, data: bytes | bytearray) -> None:
        lines = b"".join(body + b"\n" for body in self._outgoing.feed(bytes(data)))
        await self._exchange.stream.send_all(self._exchange.chunk(lines))

    async def send_eof(self) -> None:
        await self._exchange.stream.send_all(self._exchange.end())
        await self._exchange.stream.send_eof()
