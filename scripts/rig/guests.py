"""Light scripted guests, a hundred to a process. Each plays the computer's moves at level 3's pace."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State
from websockets.typing import Origin

from spitnet.games.registry import GAMES, input_of
from spitnet.netcode.clock import Clock
from spitnet.netcode.messages import Message
from spitnet.player.bot import MOVE_SPREAD, RESULT_PACE
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.wire import Encoding
from spitnet.rules.room import Move, Ready, Stage
from spitnet.web.site import Site

LEVEL: Final = 3
# It has no use for these, and they are long.
_UNREAD: Final = b"roster", b"board"


def _now() -> int:
    return time.perf_counter_ns() // 1000


@dataclass
class Tally:
    confirmed_ms: list[float] = field(default_factory=list)
    bytes_to_phones: int = 0
    results: int = 0


class LightGuest:
    def __init__(
        self, name: str, tally: Tally, *, role: m.Role = "play", speed: float = 1, practises: bool = False
    ) -> None:
        self._hello = m.Hello(m.MAGIC, m.VERSIONS, name, role=role)
        self._tally, self._speed, self._practises, self._rng = tally, speed, practises, Random(name)
        self._send: Callable[[Message], None] = lambda message: None
        self._place, self._clock, self._number = m.Match(), Clock(), 0
        self._event: m.Event[Any] | None = None
        self._thinking: asyncio.TimerHandle | None = None
        self._proposed_at: int | None = None

    async def in_terminal(self, port: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        self._send = lambda message: writer.write(wire.frame(message))

        async def bodies() -> AsyncIterator[bytes]:
            frames = wire.FrameReader(wire.MAX_HOST_FRAME_BYTES)
            while data := await reader.read(65536):
                for body in frames.feed(data):
                    yield body

        try:
            await self._run(bodies(), Encoding.MSGPACK)
        finally:
            writer.close()

    async def on_phone(self, port: int, build: str) -> None:
        address = f"127.0.0.1:{port}"
        options: dict[str, Any] = {"origin": Origin(f"http://{address}"), "compression": None, "proxy": None}
        async with connect(f"ws://{address}/socket?build={build}", close_timeout=0.1, **options) as socket:

            def send(message: Message) -> None:
                if socket.state is State.OPEN:
                    socket.protocol.send_text(wire.frame(message, Encoding.JSON)[wire.LENGTH_BYTES :])
                    socket.send_data()

            async def bodies() -> AsyncIterator[bytes]:
                with suppress(ConnectionClosed):
                    while body := await socket.recv(decode=False):
                        self._tally.bytes_to_phones += len(body) * (self._hello.role != "board")
                        yield body

            self._send = send
            await self._run(bodies(), Encoding.JSON)

    async def _run(self, bodies: AsyncIterator[bytes], encoding: Encoding) -> None:
        self._send(self._hello)
        async for body in bodies:
            if not any(kind in body[:18] for kind in _UNREAD):
                self._hear(wire.unpack(body, wire.from_host(GAMES.get(self._place.game)), encoding))

    def _hear(self, message: object) -> None:
        match message:
            case m.Ping(sent):
                self._send(m.Pong(sent))
            case m.Welcome() if self._practises:
                self._send(m.Practise(LEVEL))
            case m.Match():
                self._place, self._event, self._proposed_at = message, None, None
            case m.Offer(match=match, total=total):
                self._tally.results += 1
                self._send(m.Fetch(match, total))
            case m.Probe(epoch, stamp):
                wait_s = max(0, stamp - self._clock.read(_now())) / 1e6
                passed = m.Passed(epoch, stamp, match=message.match)
                asyncio.get_running_loop().call_later(wait_s, self._send, passed)
            case m.Event():
                self._see(message)

    def _see(self, event: m.Event[Any]) -> None:
        self._clock.rebase(_now(), event.at)
        verdict, was, self._event = event.verdict, self._event, event
        if (
            self._proposed_at
            and verdict
            and (verdict.seat, verdict.number) == (self._place.seat, self._number)
        ):
            if was and was.view.stage is Stage.PLAYING:
                self._tally.confirmed_ms.append((_now() - self._proposed_at) / 1000)
            self._proposed_at = None
        if was is None or (was.view.stage, was.view.epoch) != (event.view.stage, event.view.epoch):
            if self._thinking:
                self._thinking.cancel()
            self._thinking = self._proposed_at = None
        if not (self._thinking or self._proposed_at) and (action := self._choose()):
            pace = input_of(self._place.game).pace(LEVEL, action.move) if isinstance(action, Move) else None
            think_us = (
                pace.think_us if pace else RESULT_PACE.think_us if event.view.stage is Stage.OVER else 500_000
            )
            wait_s = think_us * self._rng.lognormvariate(0, MOVE_SPREAD) / self._speed / 1e6
            self._thinking = asyncio.get_running_loop().call_later(wait_s, self._act)

    def _choose(self) -> Move[Any] | Ready | None:
        if self._event is None or (seat := self._place.seat) is None:
            return None
        room = self._event.view
        if room.stage is Stage.PLAYING:
            move = GAMES[self._place.game].strategy(room.state, seat, LEVEL, self._rng)
            return Move(move) if move else None
        return None if room.is_in_match or room.players[seat].ready else Ready()

    def _act(self) -> None:
        self._thinking = None
        if self._event and self._event.view.practice and self._event.view.stage is Stage.OVER:
            self._send(m.Practise(LEVEL))
        elif self._event and (action := self._choose()):
            self._number, self._proposed_at = self._number + 1, _now()
            stamp = self._clock.stamp(self._proposed_at)
            self._send(
                m.Proposal(self._event.view.epoch, self._number, stamp, action, match=self._event.match)
            )


def invite(port: int, count: int, tally: Tally, **options: Any) -> list[asyncio.Task[None]]:
    """Every other one is on a phone, and there is a board."""
    build, guests = Site(dict).build, [LightGuest(f"Guest {each}", tally, **options) for each in range(count)]
    visits = [
        each.on_phone(port, build) if number % 2 else each.in_terminal(port)
        for number, each in enumerate(guests)
    ]
    return [
        asyncio.create_task(each)
        for each in (*visits, LightGuest("", tally, role="board").on_phone(port, build))
    ]
