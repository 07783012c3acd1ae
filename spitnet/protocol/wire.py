"""Messages to bytes and back: a four-byte length, and then one map, in msgpack or (for a browser) JSON."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import Any, Final

import msgpack
import msgspec

from spitnet.netcode.messages import Event, Message, Passed, Probe, Proposal
from spitnet.protocol import messages as m
from spitnet.rules.game import AnyGame
from spitnet.rules.room import Room, RoomAction

LENGTH_BYTES: Final = 4
# A guest's longest message is about 200 bytes, and a host's is a part of a record.
MAX_GUEST_FRAME_BYTES: Final = 2048
MAX_HOST_FRAME_BYTES: Final = 32_768
MAX_ITEMS: Final = 256

Kinds = Mapping[str, Any]

GREETINGS: Final[Kinds] = {"hello": m.Hello}
CLAIMS: Final[Kinds] = {"claim": m.Claim}
FETCHES: Final[Kinds] = {"pong": m.Pong, "fetch": m.Fetch, "bye": m.Bye}
ONLOOKERS: Final[Kinds] = {"place": m.Place, **FETCHES}
ANSWERS: Final[Kinds] = {"seats": m.Seats, "welcome": m.Welcome, "refusal": m.Refusal}


class Encoding(Enum):
    MSGPACK = auto()
    JSON = auto()  # in which bytes are base64


class Malformed(Exception):
    """Bytes from a peer or a file can't be decoded. It holds none of them, so it is safe to print."""


def of(generic: Any, argument: Any) -> Any:
    """`generic[argument]`, for a type that is known only once the game is."""
    return generic[argument]


@cache
def guest_kinds(game: AnyGame) -> Kinds:
    proposal = of(Proposal, of(RoomAction, game.action_type))
    return {"proposal": proposal, "passed": Passed, "resign": m.Resign, "even": m.Even, **ONLOOKERS}


@cache
def host_kinds(game: AnyGame) -> Kinds:
    return {
        "event": of(Event, of(Room, game.state_type)),
        "probe": Probe,
        "ping": m.Ping,
        "welcome": m.Welcome,
        "roster": m.Roster,
        "figures": m.Figures,
        "offer": m.Offer,
        "part": m.Part,
        "refusal": m.Refusal,
        "bye": m.Bye,
    }


def pack(value: msgspec.Struct) -> bytes:
    body: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return body


def unpack(body: bytes, kinds: Kinds, encoding: Encoding = Encoding.MSGPACK) -> Any:
    """The typed value, or None if it is of a kind that a later version added."""
    native: tuple[type, ...] = (bytes,)
    try:
        if encoding is Encoding.JSON:
            raw, native = msgspec.json.decode(body), ()
        else:
            raw = msgpack.unpackb(body, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS, max_ext_len=0)
        kind = kinds.get(raw["kind"])
        return None if kind is None else msgspec.convert(raw, kind, builtin_types=native)
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, msgspec.DecodeError) as error:
        raise Malformed(type(error).__name__) from None


def with_length(body: bytes) -> bytes:
    return len(body).to_bytes(LENGTH_BYTES) + body


def frame(message: Message, encoding: Encoding = Encoding.MSGPACK) -> bytes:
    return with_length(msgspec.json.encode(message) if encoding is Encoding.JSON else pack(message))


class FrameReader:
    """TCP splits and joins frames anywhere; this gives them back whole."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= LENGTH_BYTES:
            length = int.from_bytes(buffer[:LENGTH_BYTES])
            if length > self._max_bytes:
                raise Malformed("frame too long")
            end = LENGTH_BYTES + length
            if len(buffer) < end:
                return
            body = bytes(buffer[LENGTH_BYTES:end])
            del buffer[:end]
            yield body
