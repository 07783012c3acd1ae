"""What is said on a link besides the netcode's own messages. docs/protocol.md is for writing a client."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from spitnet.netcode.interface import Count, Micros, SeatNumber
from spitnet.netcode.messages import Message
from spitnet.rules.room import Level

MAGIC: Final = "spitnet"
VERSIONS: Final = (1,)
TOKEN_BYTES: Final = 16
# Enough to tell one table's tokens from another's. The rest stays secret.
TOKEN_PREFIX_BYTES: Final = 4

# What has been added to version 1. Nobody is sent what they didn't list in the handshake.
CLAIMS: Final = "claims"
OFFERS: Final = "offers"
FIGURES: Final = "figures"
REPLACED: Final = "replaced"
FEATURES: Final = (CLAIMS, OFFERS)  # of a terminal guest
HOST_FEATURES: Final = (*FEATURES, FIGURES, REPLACED)

Versions = Annotated[tuple[int, ...], Meta(min_length=1, max_length=64)]
Token = Annotated[bytes, Meta(max_length=64)]


# The handshake. Its shape is the same in every version, so that any two can tell who should upgrade.


class Hello(Message, frozen=True):
    magic: Literal["spitnet"]
    versions: Versions
    name: str = ""
    games: tuple[str, ...] | None = None  # those that the guest can play
    level: Level | None = None
    token: Token | None = None
    only_my_seat: bool = False  # in the middle of a match, another table at the same address won't do
    features: tuple[str, ...] = ()


class Welcome(Message, frozen=True):
    magic: Literal["spitnet"]
    version: int
    game: str
    seat: SeatNumber
    token: Token
    features: tuple[str, ...] = ()


class Refusal(Message, frozen=True):
    magic: Literal["spitnet"]
    versions: Versions
    reason: str  # "version", "game", "full", "no_seat" or "replaced"


# Between hello and welcome, if both have CLAIMS.


class HeldSeat(Struct, frozen=True):
    prefix: Annotated[bytes, Meta(min_length=TOKEN_PREFIX_BYTES, max_length=TOKEN_PREFIX_BYTES)]
    name: str
    is_here: bool = False


class Seats(Message, frozen=True):
    """The seats that the host keeps for somebody, each with the first bytes of its token."""

    held: tuple[HeldSeat, ...] = ()


class Claim(Message, frozen=True):
    token: Token | None = None  # none: a newcomer


# From a guest.


class Pong(Message, frozen=True):
    sent: Micros


class Fetch(Message, frozen=True):
    """Asks for the finished match's record from `offset` on. `offset == total` acknowledges it."""

    offset: Count


# From the host.


class Ping(Message, frozen=True):
    sent: Micros
    round_trip_us: Micros | None = None


class Offer(Message, frozen=True):
    """Names the match whose record `Fetch` now reads, so that a guest can carry on where it was cut off."""

    match_id: Annotated[bytes, Meta(max_length=64)]


class Figures(Message, frozen=True):
    """In place of `Offer`, for a guest that keeps no records. `Fetch(total)` acknowledges it."""

    by_seat: list[dict[str, int | None]]
    total: Count


class Part(Message, frozen=True):
    offset: Count
    total: Count
    data: bytes


# From either.


class Bye(Message, frozen=True):
    pass
