"""What is said on a link. docs/protocol.md is for writing a client."""

from typing import Annotated, Any, Final, Generic, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from spitnet.netcode import messages as netcode
from spitnet.netcode.interface import Count, Micros, SeatNumber, State
from spitnet.netcode.messages import Message
from spitnet.rules.handicap import Handicap
from spitnet.rules.room import Level
from spitnet.text.names import clean_name

MAGIC: Final = "spitnet"
VERSIONS: Final = (2,)
TOKEN_BYTES: Final = 16
# Enough to tell one table's tokens from another's. The rest stays secret.
TOKEN_PREFIX_BYTES: Final = 4

Versions = Annotated[tuple[int, ...], Meta(min_length=1, max_length=64)]
Token = Annotated[bytes, Meta(max_length=64)]
MatchId = Annotated[bytes, Meta(max_length=64)]
# At a full table, "play" is refused and "queue" joins the line. "watch" wants no seat.
# A "board" is a screen for the room, and is not counted among the people.
Role = Literal["play", "queue", "watch", "board"]
# Why somebody lost a seat: they were not ready in time, they kept a match waiting, or a party's was void.
Lapse = Literal["late", "idle", "void"]


# The handshake. Every version keeps `magic`, the versions and `reason`, to tell who should upgrade.


class Hello(Message, frozen=True):
    magic: Literal["spitnet"]
    versions: Versions
    name: str = ""
    games: tuple[str, ...] | None = None  # those that the guest can play
    level: Level | None = None
    token: Token | None = None
    may_claim: bool = False  # it keeps its tokens back until it has been sent `Seats`
    only_my_seat: bool = False  # in the middle of a match, another table at the same address won't do
    role: Role = "play"
    code: Annotated[str, Meta(max_length=100)] | None = None  # of a private table
    device: Annotated[str, Meta(max_length=64)] = ""  # the same for one browser, or one account


class Welcome(Message, frozen=True):
    magic: Literal["spitnet"]
    version: int
    token: Token
    you: Count  # this guest's id in the roster
    name: str


class Refusal(Message, frozen=True):
    magic: Literal["spitnet"]
    versions: Versions
    reason: str
    detail: str = ""  # for the writer of a client


class HeldSeat(Struct, frozen=True):
    prefix: Annotated[bytes, Meta(min_length=TOKEN_PREFIX_BYTES, max_length=TOKEN_PREFIX_BYTES)]
    is_here: bool = False


class Seats(Message, frozen=True):
    """The first bytes of each token that this table knows."""

    held: tuple[HeldSeat, ...] = ()


class Claim(Message, frozen=True):
    token: Token | None = None  # none: a newcomer


# The netcode's messages, each naming its match.


class Proposal(netcode.Proposal[Any], frozen=True, kw_only=True):
    """Its action is decoded only once its match is known to be the guest's own."""

    match: MatchId


class Passed(netcode.Passed, frozen=True, kw_only=True):
    match: MatchId


class Event(netcode.Event[State], Generic[State], frozen=True, kw_only=True):
    match: MatchId


class Probe(netcode.Probe, frozen=True, kw_only=True):
    match: MatchId


# From a guest.


class Pong(Message, frozen=True):
    sent: Micros


class Fetch(Message, frozen=True):
    """Asks for an offered record from `offset` on. `offset == total` acknowledges it."""

    match: MatchId
    offset: Count


class Place(Message, frozen=True):
    """Asks for a seat, or gives up a seat or a place in order to watch."""

    wants_seat: bool


class Resign(Message, frozen=True):
    match: MatchId
    seat: SeatNumber | None = None  # only a shared keyboard needs to say


class Even(Message, frozen=True):
    """Takes up the roster's offer to even the next match up."""

    match: MatchId


class Practise(Message, frozen=True):
    """Plays the computer at this level while waiting. With none, it stops."""

    level: Level | None = None


class Watch(Message, frozen=True):
    """At a party, looks on at one of the board's matches. With none, it stops."""

    match: MatchId | None = None


# From the host.


class Match(Message, frozen=True):
    """Puts a guest into a match, or into none. A whole event follows."""

    match: MatchId | None = None
    game: str = ""
    seat: SeatNumber | None = None  # none: an onlooker


class Waiting(Message, frozen=True):
    """The last seconds before these seats forfeit. With none, the countdown is off."""

    match: MatchId
    seats: tuple[SeatNumber, ...] = ()
    due_in_us: Micros = 0


class Figures(Message, frozen=True):
    match: MatchId
    by_seat: list[dict[str, int | None]]
    played_us: Micros
    resigned: tuple[str, ...] = ()  # by name, as the computer may have their seats
    timed_out: tuple[str, ...] = ()
    is_time_up: bool = False

    def __post_init__(self) -> None:
        for field in "resigned", "timed_out":
            force_setattr(self, field, tuple(map(clean_name, getattr(self, field))))


class Standing(Struct, frozen=True, omit_defaults=True):
    wins: Count = 0
    losses: Count = 0
    streak: Count = 0
    best_reaction_ms: Count | None = None
    last_places: Count = 0  # in games that name their last-placed


class Member(Struct, frozen=True):
    id: Count
    name: str
    seat: SeatNumber | None
    place: Count | None  # in the line, from 1
    standing: Standing
    presence: Literal["here", "away", "left"]
    lapse: Lapse | None = None
    rank: Count | None = None  # in the standings, from 1. Equals share one.

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))


class Roster(Message, frozen=True):
    """Everybody at the table. It is sent whenever it changes, and is the same for all."""

    host: str
    members: tuple[Member, ...] = ()
    due_in_us: Micros | None = None  # when the line will move
    can_even: bool = False  # the match was lopsided, and either of its players may send `Even`
    next_handicap: Handicap | None = None
    was_void: bool = False  # the last match, if no other has begun
    organiser: Count | None = None  # the member who has the host's controls

    def __post_init__(self) -> None:
        force_setattr(self, "host", clean_name(self.host))


class Party(Message, frozen=True):
    """All that somebody in a match needs to know of a party."""

    stage: Literal["gathering", "playing", "finishing", "over"]
    game: str
    left_us: Micros  # of the party, or of the time that its last matches have to finish
    rate: Annotated[float, Meta(ge=0, le=1e6)]  # at which that is running down
    players: Count
    stopped_by: Literal["organiser", "outage"] | None = None
    champion: str = ""  # once it is over: the first in the standings
    me: Member | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "champion", clean_name(self.champion))


class Ping(Message, frozen=True):
    sent: Micros
    round_trip_us: Micros | None = None


class Offer(Message, frozen=True):
    """The record of a match that this guest played is there to be fetched."""

    match: MatchId
    seat: SeatNumber
    total: Count
    winner: str

    def __post_init__(self) -> None:
        force_setattr(self, "winner", clean_name(self.winner))


class Part(Message, frozen=True):
    match: MatchId
    offset: Count
    total: Count
    data: bytes


# From either.


class Bye(Message, frozen=True):
    pass
