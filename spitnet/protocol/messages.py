"""What is said on a link besides the netcode's own messages. docs/protocol.md is for writing a client."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import force_setattr

from spitnet.netcode.interface import Count, Micros, SeatNumber
from spitnet.netcode.messages import Message
from spitnet.rules.handicap import Handicap
from spitnet.rules.room import Level
from spitnet.text.names import clean_name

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
ROOM: Final = "room"  # the roster, onlookers, resigning, codes, and a new `Welcome` on the same link
HANDICAP: Final = "handicap"
SLAP: Final = "slap"
FEATURES: Final = (CLAIMS, OFFERS, ROOM, HANDICAP, SLAP)  # of a terminal guest
HOST_FEATURES: Final = (*FEATURES, FIGURES, REPLACED)

Versions = Annotated[tuple[int, ...], Meta(min_length=1, max_length=64)]
Token = Annotated[bytes, Meta(max_length=64)]
# At a full table, "play" is refused and "queue" joins the line. "watch" wants no seat.
Role = Literal["play", "queue", "watch"]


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
    role: Role = "play"
    code: Annotated[str, Meta(max_length=100)] | None = None  # of a private table


class Welcome(Message, frozen=True):
    magic: Literal["spitnet"]
    version: int
    game: str
    seat: SeatNumber | None  # none: an onlooker
    token: Token
    features: tuple[str, ...] = ()


class Refusal(Message, frozen=True):
    magic: Literal["spitnet"]
    versions: Versions
    reason: str  # "version", "game", "full", "crowded", "code", "no_seat", "replaced" or "removed"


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


class Place(Message, frozen=True):
    """Joins the line, or leaves the line or a seat in order to watch."""

    wants_seat: bool


class Resign(Message, frozen=True):
    pass


class Even(Message, frozen=True):
    """Takes up the roster's offer to even the match up."""


# From the host.


class Standing(Struct, frozen=True, omit_defaults=True):
    wins: Count = 0
    losses: Count = 0
    streak: Count = 0
    best_reaction_ms: Count | None = None
    last_places: Count = 0  # in games that name their last-placed


class Member(Struct, frozen=True):
    name: str
    seat: SeatNumber | None
    place: Count | None  # in the line, from 1
    standing: Standing
    presence: Literal["here", "away", "left"]

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))


class Roster(Message, frozen=True):
    """Everybody at the table. It is sent whenever it changes."""

    host: str
    members: tuple[Member, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)  # of the game, for a guest that can't work them out
    resigned: tuple[SeatNumber, ...] = ()  # in the latest match
    you: Count = 0  # among the members
    due_in_us: Micros | None = None  # when the line will move
    can_even: bool = False  # the match was lopsided, and either of its players may send `Even`
    next_handicap: Handicap | None = None  # of a rematch

    def __post_init__(self) -> None:
        force_setattr(self, "host", clean_name(self.host))


class Ping(Message, frozen=True):
    sent: Micros
    round_trip_us: Micros | None = None


class Offer(Message, frozen=True):
    """Names the match whose record `Fetch` now reads, so that a guest can carry on where it was cut off."""

    match_id: Annotated[bytes, Meta(max_length=64)]
    seat: SeatNumber | None = None  # the guest's in that match


class Figures(Message, frozen=True):
    """In place of `Offer`, for a guest that keeps no records. `Fetch(total)` acknowledges it."""

    by_seat: list[dict[str, int | None]]
    total: Count | None = None  # none: for an onlooker, who has nothing to acknowledge
    played_us: Micros | None = None


class Part(Message, frozen=True):
    offset: Count
    total: Count
    data: bytes


# From either.


class Bye(Message, frozen=True):
    pass
