"""The host's links: who is calling, who is seated, who has gone quiet, and who must go."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct, field

from spitnet.host.results import Upload
from spitnet.protocol import wire
from spitnet.protocol.endpoint import CUT_AFTER_US, HANDSHAKE_US, PING_EVERY_US, Health, Outgoing
from spitnet.protocol.messages import Hello, Message, Ping, Pong
from spitnet.rules.game import AnyGame

MAX_HANDSHAKES: Final = 32
# A person sends ten a second, and a bot at any --speed stays under a thousand or so.
MAX_MESSAGES_PER_SECOND: Final = 5000


class Caller(Struct):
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


class Door:
    def __init__(self, game: AnyGame) -> None:
        self.seated: dict[int, Caller] = {}
        self.lost: list[tuple[int, int]] = []  # each seat whose link has gone, and when it was last heard
        self._kinds = wire.guest_kinds(game)
        self._callers: dict[int, Caller] = {}
        self._outgoing: Outgoing = []

    def opened(self, now: int, link: int, address: str) -> None:
        self._callers[link] = Caller(link, address, now)
        strangers = [caller for caller in self._callers.values() if not caller.is_welcome]
        if len(strangers) > MAX_HANDSHAKES:
            self.drop(strangers[0])  # the oldest, or silent callers could lock a real guest out

    def read(self, now: int, link: int, data: bytes) -> Iterator[tuple[Caller, Message]]:
        """A stranger's handshake, or anything from a seated guest. Whoever sends junk is dropped."""
        if (caller := self._callers.get(link)) is None:
            return
        try:
            for body in caller.frames.feed(data):
                message = wire.unpack(body, caller.kinds)
                if not caller.is_welcome and message is None:
                    raise wire.Garbled("no hello")
                self._count(now, caller)
                if isinstance(message, Pong):
                    caller.round_trip_us = trip_us = max(0, now - message.sent)
                    caller.best_round_trip_us = min(trip_us, caller.best_round_trip_us or trip_us)
                elif message is not None:
                    yield caller, message
                if link not in self._callers:
                    return
        except wire.Garbled:
            self.drop(caller)

    def _count(self, now: int, caller: Caller) -> None:
        caller.heard_at = now
        if (second := now // 1_000_000) != caller.second:
            caller.second, caller.messages_this_second = second, 0
        caller.messages_this_second += 1
        if caller.messages_this_second > MAX_MESSAGES_PER_SECOND:
            raise wire.Garbled("too many messages")

    def welcome(self, now: int, caller: Caller, seat: int | None) -> None:
        caller.is_welcome, caller.seat, caller.ping_at = True, seat, now
        caller.kinds = wire.FETCHES if seat is None else self._kinds
        if seat is not None:
            self.seated[seat] = caller

    @property
    def welcomed(self) -> list[Caller]:
        return [caller for caller in self._callers.values() if caller.is_welcome]

    def send(self, caller: Caller, message: Message) -> None:
        self._outgoing.append((caller.link, wire.frame(message)))

    def closed(self, link: int) -> None:
        if caller := self._callers.get(link):
            self.drop(caller)

    def drop(self, caller: Caller) -> None:
        if caller.seat is not None:
            self.lost.append((caller.seat, caller.heard_at))
        self.dismiss(caller)

    def dismiss(self, caller: Caller, last_word: Message | None = None) -> None:
        """Closes a link whose seat, if any, the host is dealing with already."""
        if last_word:
            self.send(caller, last_word)
        self._outgoing.append((caller.link, None))
        del self._callers[caller.link]
        if caller.seat is not None:
            del self.seated[caller.seat]

    def keep_time(self, now: int) -> None:
        for caller in list(self._callers.values()):
            if now >= caller.drop_at:
                self.drop(caller)
            elif caller.is_welcome and now >= caller.ping_at:
                caller.ping_at = now + PING_EVERY_US
                self.send(caller, Ping(now, caller.round_trip_us))

    def deadline(self) -> int | None:
        soonest = None
        for caller in self._callers.values():
            at = min(caller.drop_at, caller.ping_at) if caller.is_welcome else caller.drop_at
            soonest = at if soonest is None else min(at, soonest)
        return soonest

    def outgoing(self) -> Outgoing:
        sending, self._outgoing = self._outgoing, []
        return sending

    def health(self) -> Health | None:
        if not self.seated:
            return None
        seat, quietest = min(self.seated.items(), key=lambda item: item[1].heard_at)
        trips = [caller.round_trip_us for caller in self.seated.values() if caller.round_trip_us is not None]
        return Health(seat, quietest.heard_at, max(trips, default=None))
