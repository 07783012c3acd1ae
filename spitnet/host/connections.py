"""The host's connections: who is on each link, the pings that show it is alive, and the limits on it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec import Struct, field
from msgspec.structs import replace

from spitnet.host.people import Person
from spitnet.host.results import Upload
from spitnet.netcode.clock import earliest
from spitnet.netcode.messages import Message
from spitnet.protocol import wire
from spitnet.protocol.endpoint import CUT_AFTER_US, HANDSHAKE_US, PING_EVERY_US, LinkHealth, Output, Send
from spitnet.protocol.messages import Claim, Hello, Ping, Pong, Seats
from spitnet.rules.game import AnyGame

MAX_HANDSHAKES: Final = 32
# A person sends ten a second, and a bot at any --speed stays under a thousand or so.
MAX_MESSAGES_PER_SECOND: Final = 5000
# The round trip on screen ignores changes this small, or it would flicker with every ping.
TRIP_NOISE_US: Final = 2000


class Connection(Struct, eq=False):
    link: int
    address: str
    encoding: wire.Encoding
    heard_at: int  # at first, when it connected
    hello: Hello | None = None  # with the token that it has claimed
    kinds: wire.Kinds = field(default_factory=lambda: wire.GREETINGS)  # the messages that it may send now
    is_welcome: bool = False  # the handshake is over
    person: Person | None = None  # none if it is only here for a result
    game: AnyGame | None = None  # this and the seat are what it was last told
    seat: int | None = None
    upload: Upload | None = None
    ping_at: int = 0
    round_trip_us: int | None = None  # as shown
    best_round_trip_us: int | None = None  # with nothing queued ahead of the ping
    second: int = 0
    messages_this_second: int = 0
    frames: wire.FrameReader = field(default_factory=lambda: wire.FrameReader(wire.MAX_GUEST_FRAME_BYTES))

    def has(self, feature: str) -> bool:
        return self.hello is not None and feature in self.hello.features

    def time_trip(self, trip_us: int) -> None:
        self.best_round_trip_us = min(trip_us, self.best_round_trip_us or trip_us)
        if self.round_trip_us is None or abs(trip_us - self.round_trip_us) > TRIP_NOISE_US:
            self.round_trip_us = trip_us

    @property
    def drop_at(self) -> int:
        return self.heard_at + (CUT_AFTER_US if self.is_welcome else HANDSHAKE_US)


class Connections:
    def __init__(self) -> None:
        self.seated: dict[int, Connection] = {}
        self.watching: list[Connection] = []
        self.catching_up: list[Connection] = []  # welcome, but only here for a result
        self._by_link: dict[int, Connection] = {}
        self._lost: list[tuple[Person, int]] = []
        self._output: list[Output] = []

    @property
    def present(self) -> list[Connection]:
        return [*self.seated.values(), *self.watching]

    def of(self, person: Person) -> Connection | None:
        return next((each for each in self.present if each.person is person), None)

    def is_open(self, connection: Connection) -> bool:
        return connection.link in self._by_link

    def opened(self, now: int, link: int, address: str, encoding: wire.Encoding) -> None:
        self._by_link[link] = Connection(link, address, encoding, now)
        strangers = [connection for connection in self._by_link.values() if not connection.is_welcome]
        if len(strangers) > MAX_HANDSHAKES:
            # The oldest from the busiest address, or a crowd of strangers could lock a real guest out.
            callers = Counter(each.address for each in strangers)
            self.drop(max(strangers, key=lambda each: callers[each.address]))

    def read(self, now: int, link: int, data: bytes) -> Iterator[tuple[Connection, Message]]:
        """The messages that the table must act on. Whoever sends anything malformed is dropped."""
        if (connection := self._by_link.get(link)) is None:
            return
        try:
            for body in connection.frames.feed(data):
                message = wire.unpack(body, connection.kinds, connection.encoding)
                self._count(now, connection)
                if not connection.is_welcome:
                    _follow_handshake(connection, message)
                if isinstance(message, Pong):
                    connection.time_trip(max(0, now - message.sent))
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

    def ask_for_claim(self, now: int, connection: Connection, held: Seats) -> None:
        connection.kinds, connection.heard_at = wire.CLAIMS, now
        self.send(connection, held)

    def welcome(self, now: int, connection: Connection, game: AnyGame, seat: int | None) -> None:
        """Also for one that is welcome already, and whose game or seat has changed."""
        self._unlist(connection)
        if not connection.is_welcome:
            connection.is_welcome, connection.ping_at, connection.heard_at = True, now, now
        connection.game, connection.seat = game, seat
        if seat is not None:
            connection.kinds, self.seated[seat] = wire.guest_kinds(game), connection
        elif connection.person:
            connection.kinds = wire.ONLOOKERS
            self.watching.append(connection)
        else:
            connection.kinds = wire.FETCHES
            self.catching_up.append(connection)

    def _unlist(self, connection: Connection) -> None:
        self.seated = {seat: each for seat, each in self.seated.items() if each is not connection}
        self.watching = [each for each in self.watching if each is not connection]
        self.catching_up = [each for each in self.catching_up if each is not connection]

    def send_to_all(self, connections: Sequence[Connection], messages: Sequence[Message]) -> None:
        """In one write to each, and encoded only once."""
        encodings = {each.encoding for each in connections}
        data = {each: b"".join(wire.frame(message, each) for message in messages) for each in encodings}
        self._output += [Send(each.link, data[each.encoding]) for each in connections if messages]

    def send(self, connection: Connection, message: Message) -> None:
        self._output.append(Send(connection.link, wire.frame(message, connection.encoding)))

    def closed(self, link: int) -> None:
        if connection := self._by_link.get(link):
            self.drop(connection)

    def drop(self, connection: Connection) -> None:
        """Closes a link that has failed. Its person is reported by `take_lost`."""
        if connection.person:
            self._lost.append((connection.person, connection.heard_at))
        self.dismiss(connection)

    def dismiss(self, connection: Connection, last_message: Message | None = None) -> None:
        """Closes a link by the table's choice."""
        if last_message:
            self.send(connection, last_message)
        self._output.append(Send(connection.link, None))
        del self._by_link[connection.link]
        self._unlist(connection)

    def keep_time(self, now: int) -> None:
        """Sends the pings that are due, and drops whoever has been silent too long."""
        for connection in list(self._by_link.values()):
            if now >= connection.drop_at:
                self.drop(connection)
            elif connection.is_welcome and now >= connection.ping_at:
                connection.ping_at = now + PING_EVERY_US
                self.send(connection, Ping(now, connection.round_trip_us))

    def deadline(self) -> int | None:
        deadline = None
        for connection in self._by_link.values():
            deadline = earliest(
                deadline, connection.drop_at, connection.ping_at if connection.is_welcome else None
            )
        return deadline

    def take_lost(self) -> list[tuple[Person, int]]:
        """Each with when it was last heard."""
        lost, self._lost = self._lost, []
        return lost

    def take_output(self) -> list[Output]:
        output, self._output = self._output, []
        return output

    def health(self) -> LinkHealth | None:
        """Of the players' links. An onlooker's is nobody else's concern."""
        quietest = min(self.seated.values(), key=lambda each: each.heard_at, default=None)
        if quietest is None or quietest.person is None:
            return None
        trips = [each.round_trip_us for each in self.seated.values() if each.round_trip_us is not None]
        return LinkHealth(quietest.person.name, quietest.heard_at, max(trips, default=None))


def _follow_handshake(connection: Connection, message: Message | None) -> None:
    match message:
        case Hello():
            connection.hello, connection.kinds = message, {}  # nothing more, until it has been answered
        case Claim(token) if connection.hello:
            connection.hello = replace(connection.hello, token=token)
        case _:
            raise wire.Malformed("no handshake")
