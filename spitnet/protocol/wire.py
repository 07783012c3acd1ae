"""Messages to bytes and back: a four-byte length, and then one map, in msgpack or (for a browser) JSON."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import Any, Final

import msgpack
import msgspec

from spitnet.netcode.messages import Message
from spitnet.protocol import messages as m
from spitnet.protocol.board import Board
from spitnet.protocol.menu import OpenMenu, Pick
from spitnet.rules.game import AnyGame
from spitnet.rules.room import Room
from spitnet.text.names import printable

LENGTH_BYTES: Final = 4
# A guest's longest message is about 200 bytes, and a host's is the roster of a full party.
MAX_GUEST_FRAME_BYTES: Final = 2048
MAX_HOST_FRAME_BYTES: Final = 131_072
MAX_ITEMS: Final = 256
MAX_DETAIL_CHARS: Final = 200

Kinds = Mapping[str, Any]


def by_kind(*messages: type[Message]) -> Kinds:
    return {each.__name__.lower(): each for each in messages}


GREETINGS: Final = by_kind(m.Hello)
CLAIMS: Final = by_kind(m.Claim)
FROM_GUEST: Final = by_kind(
    m.Proposal,
    m.Passed,
    m.Pong,
    m.Fetch,
    m.Place,
    m.Resign,
    m.Even,
    m.Practise,
    m.Watch,
    OpenMenu,
    Pick,
    m.Bye,
)
ANSWERS: Final = by_kind(m.Seats, m.Welcome, m.Refusal)
_FROM_HOST: Final = by_kind(
    m.Welcome,
    m.Match,
    m.Probe,
    m.Waiting,
    m.Figures,
    m.Roster,
    m.Party,
    Board,
    m.Ping,
    m.Offer,
    m.Part,
    m.Refusal,
    m.Bye,
)


class Encoding(Enum):
    MSGPACK = auto()
    JSON = auto()  # in which bytes are base64


class Malformed(Exception):
    """Bytes from a peer or a file can't be decoded. Its text says where, and is safe to print."""


def of(generic: Any, argument: Any) -> Any:
    """`generic[argument]`, for a type that is known only once the game is."""
    return generic[argument]


@cache
def from_host(game: AnyGame | None) -> Kinds:
    return {**_FROM_HOST, "event": of(m.Event, of(Room, game.state_type))} if game else _FROM_HOST


pack: Final = msgspec.msgpack.encode


def unpack(body: bytes, kinds: Kinds, encoding: Encoding = Encoding.MSGPACK) -> Any:
    """The typed value, or None if it is of a kind that a later version added."""
    try:
        if encoding is Encoding.JSON:
            raw = msgspec.json.decode(body)
        else:  # msgspec's own decoder has no bounds
            raw = msgpack.unpackb(body, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS, max_ext_len=0)
    except (ValueError, TypeError, RecursionError, msgspec.DecodeError):
        raise Malformed(f"Expected one {encoding.name} value, within the limits") from None
    if not (isinstance(raw, dict) and isinstance(raw.get("kind"), str)):
        raise Malformed("Expected a map with a string at `$.kind`")
    return convert(raw, kinds[raw["kind"]], encoding, raw["kind"]) if raw["kind"] in kinds else None


def convert(raw: object, kind: Any, encoding: Encoding, name: str) -> Any:
    try:
        return msgspec.convert(raw, kind, builtin_types=() if encoding is Encoding.JSON else (bytes,))
    except (ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError) as error:
        raise Malformed(printable(f"{name}: {error}")[:MAX_DETAIL_CHARS]) from None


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
                raise Malformed(f"Expected a message of at most {self._max_bytes} bytes")
            end = LENGTH_BYTES + length
            if len(buffer) < end:
                return
            body = bytes(buffer[LENGTH_BYTES:end])
            del buffer[:end]
            yield body
