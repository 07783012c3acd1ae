"""The host's connections: who is on each link, the pings that show it is alive, and the limits on it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from msgspec import Struct, field

from spitnet.host.allowance import Allowance
from spitnet.netcode.messages import Message
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.protocol.endpoint import CUT_AFTER_US, HANDSHAKE_US, PING_EVERY_US, Output, Send
from spitnet.text.problem import Note

MAX_HANDSHAKES: Final = 256
# A person sends ten a second, and a bot at any --speed stays under a thousand or so.
MAX_MESSAGES_PER_SECOND: Final = 5000
# The round trip on screen ignores changes this small, or it would flicker with every ping.
TRIP_NOISE_US: Final = 2000


class Connection(Struct, eq=False):
    link: int
    address: str
    encoding: wire.Encoding
    heard_at: int  # at first, when it connected
    kinds: wire.Kinds = field(default_factory=lambda: wire.GREETINGS)  # the messages that it may send now
    hello: m.Hello | None = None
    person: int | None = None  # once it is welcome
    is_board: bool = False  # it is welcome, and no person
    ping_at: int = 0
    round_trip_us: int | None = None  # as shown
    best_round_trip_us: int | None = None  # with nothing queued ahead of the ping
    allowance: Allowance = field(default_factory=lambda: Allowance(MAX_MESSAGES_PER_SECOND))
    frames: wire.FrameReader = field(default_factory=lambda: wire.FrameReader(wire.MAX_GUEST_FRAME_BYTES))

    def time_trip(self, trip_us: int) -> None:
        self.best_round_trip_us = min(trip_us, self.best_round_trip_us or trip_us)
        if self.round_trip_us is None or abs(trip_us - self.round_trip_us) > TRIP_NOISE_US:
            self.round_trip_us = trip_us

    @property
    def is_welcome(self) -> bool:
        return self.person is not None or self.is_board

    @property
    def drop_at(self) -> int:
        return self.heard_at + (CUT_AFTER_US if self.is_welcome else HANDSHAKE_US)


class Connections:
    def __init__(self) -> None:
        self.by_link: dict[int, Connection] = {}
        self.by_person: dict[int, Connection] = {}
        self.boards: dict[int, Connection] = {}  # by link
        self._due: dict[int, int] = {}  # when to look at each link next
        self._lost: list[tuple[int, Connection]] = []
        self._output: list[Output] = []

    def opened(self, now: int, link: int, address: str, encoding: wire.Encoding) -> None:
        self.by_link[link], self._due[link] = Connection(link, address, encoding, now), now + HANDSHAKE_US
        if len(self.by_link) - len(self.by_person) > MAX_HANDSHAKES:
            # The oldest from the busiest address, or a crowd of strangers could lock a real guest out.
            strangers = [each for each in self.by_link.values() if not each.is_welcome]
            callers = Counter(each.address for each in strangers)
            self.refuse(max(strangers, key=lambda each: callers[each.address]), "busy")

    def read(self, now: int, connection: Connection, data: bytes) -> Iterator[Message]:
        """The messages that the host must act on. Raises `Malformed`."""
        for body in connection.frames.feed(data):
            message = wire.unpack(body, connection.kinds, connection.encoding)
            if not connection.allowance.take(now):
                raise wire.Malformed(f"Expected at most {MAX_MESSAGES_PER_SECOND} messages a second")
            if message is None and not connection.is_welcome:
                raise wire.Malformed(f"Expected {' or '.join(connection.kinds) or 'nothing yet'} at `$.kind`")
            connection.heard_at = now
            if isinstance(message, m.Pong):
                connection.time_trip(max(0, now - message.sent))
            elif message is not None:
                yield message
            if connection.link not in self.by_link:
                return

    def welcome(self, now: int, connection: Connection, welcome: m.Welcome) -> None:
        if old := self.by_person.get(welcome.you):
            self.close(old, refusal("replaced"))
        if connection.person is not None:
            del self.by_person[connection.person]
        connection.person, self.by_person[welcome.you] = welcome.you, connection
        self._greet(now, connection, welcome)

    def welcome_board(self, now: int, connection: Connection) -> None:
        connection.is_board, self.boards[connection.link] = True, connection
        self._greet(now, connection, m.Welcome(m.MAGIC, m.VERSIONS[-1], b"", 0, ""))

    def _greet(self, now: int, connection: Connection, welcome: m.Welcome) -> None:
        connection.kinds = wire.FROM_GUEST
        connection.heard_at = connection.ping_at = self._due[connection.link] = now
        self.send(connection, welcome)

    def send(self, connection: Connection, *messages: Message) -> None:
        self.send_to_all([connection], messages)

    def send_to_all(self, connections: Iterable[Connection], messages: Sequence[Message]) -> None:
        """In one write to each, and encoded only once."""
        encoded: dict[wire.Encoding, bytes] = {}
        for each in connections if messages else ():
            if each.link not in self.by_link:
                continue
            if each.encoding not in encoded:
                encoded[each.encoding] = b"".join(
                    [wire.frame(message, each.encoding) for message in messages]
                )
            self._output.append(Send(each.link, encoded[each.encoding]))

    def send_encoded(self, connection: Connection, data: bytes) -> None:
        self._output.append(Send(connection.link, data))

    def refuse(self, connection: Connection, reason: str, detail: str = "") -> None:
        self._output.append(Note("link.refused", link=connection.link, reason=f"{reason} {detail}".strip()))
        self.lose(connection, refusal(reason, detail))

    def lose(self, connection: Connection, last_message: Message | None = None) -> None:
        """Its person is reported by `take_lost`."""
        if connection.person is not None:
            self._lost.append((connection.person, connection))
        self.close(connection, last_message)

    def close(self, connection: Connection, last_message: Message | None = None) -> None:
        if last_message:
            self.send(connection, last_message)
        self._output.append(Send(connection.link, None))
        del self.by_link[connection.link], self._due[connection.link]
        self.boards.pop(connection.link, None)
        if connection.person is not None:
            del self.by_person[connection.person]

    def keep_time(self, now: int) -> None:
        """Sends the pings that are due, and drops whoever has been silent too long."""
        for connection in [self.by_link[link] for link, due_at in self._due.items() if due_at <= now]:
            if now >= connection.drop_at:
                self.lose(connection)
            elif not connection.is_welcome:
                self._due[connection.link] = connection.drop_at
            else:
                if now >= connection.ping_at:
                    connection.ping_at = now + PING_EVERY_US
                    self.send(connection, m.Ping(now, connection.round_trip_us))
                self._due[connection.link] = min(connection.ping_at, connection.drop_at)

    def deadline(self) -> int | None:
        return min(self._due.values(), default=None)

    def take_lost(self) -> list[tuple[int, Connection]]:
        lost, self._lost = self._lost, []
        return lost

    def take_output(self) -> list[Output]:
        output, self._output = self._output, []
        return output


def refusal(reason: str, detail: str = "") -> m.Refusal:
    return m.Refusal(m.MAGIC, m.VERSIONS, reason, detail)
