"""Links: open byte streams, each with a number, a reader that reports, and a writer with a bounded queue."""

import socket
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Final, Protocol

import trio
from msgspec import Struct, field

from spitnet.protocol.wire import Encoding

# Over a minute of a brisk match: whoever falls this far behind is not reading.
MAX_QUEUED_BYTES: Final = 256 * 1024
READ_BYTES: Final = 16_384
# How long a closing link has to send what is still queued.
LINGER_S: Final = 1

BROKEN: Final = trio.BrokenResourceError, trio.ClosedResourceError, OSError


class ByteStream(Protocol):
    async def receive_some(self, max_bytes: int, /) -> bytes | bytearray: ...
    async def send_all(self, data: bytes | bytearray, /) -> None: ...
    async def send_eof(self) -> None: ...


class Opened(Struct, frozen=True):
    link: int
    address: str
    encoding: Encoding


class Received(Struct, frozen=True):
    link: int
    data: bytes


class Closed(Struct, frozen=True):
    link: int


class _Pipe(Struct):
    direct: socket.socket | None  # the same connection, for sending without waiting for the writer's turn
    queued: bytearray = field(default_factory=bytearray)
    has_work: trio.Event = field(default_factory=trio.Event)
    life: trio.CancelScope = field(default_factory=trio.CancelScope)
    has_spoken: bool = False
    is_closing: bool = False
    is_writing: bool = False


_numbers = count()


def _direct(tcp: trio.SocketStream) -> socket.socket | None:
    try:
        direct = socket.fromfd(tcp.socket.fileno(), tcp.socket.family, tcp.socket.type)
    except OSError:  # out of descriptors
        return None
    direct.setblocking(False)
    return direct


class Links:
    def __init__(self, report: Callable[[Opened | Received | Closed], None]) -> None:
        self._report = report
        self._pipes: dict[int, _Pipe] = {}

    async def carry(
        self, tcp: trio.SocketStream, over: ByteStream | None = None, encoding: Encoding = Encoding.MSGPACK
    ) -> None:
        """Runs one link to its end, perhaps `over` a browser's. It raises nothing, to spare the listener."""
        stream = over or tcp
        link = next(_numbers)
        pipe = self._pipes[link] = _Pipe(None if over else _direct(tcp))
        try:
            with suppress(*BROKEN), pipe.life:
                self._report(Opened(link, tcp.socket.getpeername()[0], encoding))
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write, stream, pipe)
                    await self._read(stream, link, pipe)
                    nursery.cancel_scope.cancel()
        finally:
            del self._pipes[link]
            tcp.socket.close()
            if pipe.direct:
                pipe.direct.close()
            self._report(Closed(link))

    async def _read(self, stream: ByteStream, link: int, pipe: _Pipe) -> None:
        # Reading goes on while closing: unread bytes would turn the close into a reset, and lose data.
        with suppress(*BROKEN):
            while data := await stream.receive_some(READ_BYTES):
                if not pipe.is_closing:
                    self._report(Received(link, bytes(data)))

    async def _write(self, stream: ByteStream, pipe: _Pipe) -> None:
        with suppress(*BROKEN):
            while pipe.queued or not pipe.is_closing:
                if pipe.queued:
                    data, pipe.queued = pipe.queued, bytearray()
                    pipe.is_writing = True
                    await stream.send_all(data)
                    pipe.is_writing = False
                else:
                    await pipe.has_work.wait()
                    pipe.has_work = trio.Event()
            await stream.send_eof()

    def send(self, link: int, data: bytes | None) -> None:
        """Never waits. None closes the link."""
        if (pipe := self._pipes.get(link)) is None or pipe.is_closing:
            return
        if data is None:
            pipe.is_closing = True
            pipe.life.deadline = trio.current_time() + (LINGER_S if pipe.has_spoken else 0)
        elif len(pipe.queued) > MAX_QUEUED_BYTES:
            pipe.life.cancel()
        else:
            pipe.has_spoken = True
            if pipe.direct and not (pipe.queued or pipe.is_writing):
                with suppress(OSError):  # the writer meets it again
                    data = data[pipe.direct.send(data) :]
            pipe.queued += data
        if pipe.queued or pipe.is_closing:
            pipe.has_work.set()

    async def drain(self) -> None:
        """Waits for the closing links to send what is queued."""
        with trio.move_on_after(LINGER_S):
            while any(pipe.is_closing for pipe in self._pipes.values()):
                await trio.sleep(0.005)
