"""The host's links: who is calling, who is seated, who has gone quiet, and who must go."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct, field

from spitnet.host.results import Upload
from spitnet.netcode.messages import Message
from spitnet.protocol import wire
from spitnet.protocol.endpoint import CUT_AFTER_US, HANDSHAKE_US, PING_EVERY_US, Health, Outgoing
from spitnet.protocol.messages import Hello, Ping, Pong
from spitnet.rules.game import AnyGame

MAX_HANDSHAKES: Final = 32
# A person sends ten a second, and a bot at any --speed stays under a thousand or so.
MAX_MESSAGES_PER_SECOND: Final = 5000


class Connection(Struct):
    link: int
    address: str
    heard_at: int  # at first, when it connected
    hello: Hello | None = None
    kinds: wire.Kinds = field(default_factory=lambda: wire.GREETINGS)  # what it may send now
    is_welcome: bool = False
    seat: int | None = None  # none if it has only come for a result
    upload: Upload | None = None
    ping_at: int = 0
    round_trip_us: int | None = None
    best_round_trip_us: int | None = None  # with nothing queued ahead of the ping
    second: int = 0
    messages_this_second: int = 0
    frames: wire.FrameReader = field(default_factory=lambda: wire.FrameReader(wire.MAX_GUEST_FRAME_BYTES))

    @property
    def drop_at(self) -> int:
        return self.heard_at + (CUT_AFTER_US if self.is_welcome else HANDSHAKE_US)


class Connections:
    def __init__(self, game: AnyGame) -> None:
        self.seated: dict[int, Connection] = {}
        self.lost: list[tuple[int, int]] = []  # each seat whose link has gone, and when it was last heard
        self._kinds = wire.guest_kinds(game)
        self._by_link: dict[int, Connection] = {}
        self._outgoing: Outgoing = []

    def opened(self, now: int, link: int, address: str) -> None:
        self._by_link[link] = Connection(link, address, now)
        strangers = [connection for connection in self._by_link.values() if not connection.is_welcome]
        if len(strangers) > MAX_HANDSHAKES:
            self.drop(strangers[0])  # the oldest, or silent callers could lock a real guest out

    def read(self, now: int, link: int, data: bytes) -> Iterator[tuple[Connection, Message]]:
        """A stranger's handshake, or anything from a seated guest. Whoever sends junk is dropped."""
        if (connection := self._by_link.get(link)) is None:
            return
        try:
            for body in connection.frames.feed(data):
                message = wire.unpack(body, connection.kinds)
                if not connection.is_welcome and message is None:
                    raise wire.Malformed("no hello")
                self._count(now, connection)
                if isinstance(message, Pong):
                    connection.round_trip_us = trip_us = max(0, now - message.sent)
                    connection.best_round_trip_us = min(trip_us, connection.best_round_trip_us or trip_us)
                elif message is not None:
                    yield connection, message
                if link not in self._by_link:
                    return
        except wire.Malformed:
            self.drop(connection)

    def _count(self, now: int, connection: Connection) -> None:
        connection.heard_at = now
        if (second := now // 1_000_000) != connection.second:
            connection.second, connection.messages_this_second = second, 0
        connection.messages_this_second += 1
        if connection.messages_this_second > MAX_MESSAGES_PER_SECOND:
            raise wire.Malformed("too many messages")

    def welcome(self, now: int, connection: Connection, seat: int | None) -> None:
        connection.is_welcome, connection.seat, connection.ping_at = True, seat, now
        connection.kinds = wire.FETCHES if seat is None else self._kinds
        if seat is not None:
            self.seated[seat] = connection

    @property
    def welcomed(self) -> list[Connection]:
        return [connection for connection in self._by_link.values() if connection.is_welcome]

    def send(self, connection: Connection, message: Message) -> None:
        self._outgoing.append((connection.link, wire.frame(message)))

    def closed(self, link: int) -> None:
        if connection := self._by_link.get(link):
            self.drop(connection)

    def drop(self, connection: Connection) -> None:
        if connection.seat is not None:
            self.lost.append((connection.seat, connection.heard_at))
        self.dismiss(connection)

    def dismiss(self, connection: Connection, last_word: Message | None = None) -> None:
        """Closes a link whose seat, if any, the host is dealing with already."""
        if last_word:
            self.send(connection, last_word)
        self._outgoing.append((connection.link, None))
        del self._by_link[connection.link]
        if connection.seat is not None:
            del self.seated[connection.seat]

    def keep_time(self, now: int) -> None:
        for connection in list(self._by_link.values()):
            if now >= connection.drop_at:
                self.drop(connection)
            elif connection.is_welcome and now >= connection.ping_at:
                connection.ping_at = now + PING_EVERY_US
                self.send(connection, Ping(now, connection.round_trip_us))

    def deadline(self) -> int | None:
        soonest = None
        for connection in self._by_link.values():
            at = min(connection.drop_at, connection.ping_at) if connection.is_welcome else connection.drop_at
            soonest = at if soonest is None else min(at, soonest)
        return soonest

    def outgoing(self) -> Outgoing:
        sending, self._outgoing = self._outgoing, []
        return sending

    def health(self) -> Health | None:
        if not self.seated:
            return None
        seat, quietest = min(self.seated.items(), key=lambda item: item[1].heard_at)
        trips = [
            connection.round_trip_us
            for connection in self.seated.values()
            if connection.round_trip_us is not None
        ]
        return Health(seat, quietest.heard_at, max(trips, default=None))
