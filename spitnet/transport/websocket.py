"""A WebSocket, made to look like the stream of length-prefixed frames that a terminal guest sends."""

import trio
from websockets.exceptions import InvalidState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.server import ServerProtocol

from spitnet.protocol import wire


class WebSocket:
    def __init__(self, stream: trio.SocketStream, protocol: ServerProtocol) -> None:
        self._stream, self._protocol = stream, protocol
        self._outgoing = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
        self._message = b""  # its fragments so far
        self._sending = trio.Lock()  # the reader answers pings and closes, so both tasks send

    async def receive_some(self, max_bytes: int) -> bytes:
        """One or more whole messages, or nothing at the end."""
        frames = b""
        while not frames and not self._protocol.close_expected():
            if not (data := await self._stream.receive_some(max_bytes)):
                break
            self._protocol.receive_data(data)
            for event in self._protocol.events_received():
                if isinstance(event, Frame) and event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                    self._message += event.data
                    if event.fin:
                        frames, self._message = frames + wire.with_length(self._message), b""
            await self._flush()
        return frames

    async def send_all(self, data: bytes | bytearray) -> None:
        try:
            for body in self._outgoing.feed(bytes(data)):
                self._protocol.send_text(body)
        except InvalidState:
            raise trio.BrokenResourceError from None
        await self._flush()

    async def send_eof(self, code: int = CloseCode.NORMAL_CLOSURE) -> None:
        if not self._protocol.close_expected():
            self._protocol.send_close(code)
            await self._flush()

    async def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            async with self._sending:
                await self._stream.send_all(data)
