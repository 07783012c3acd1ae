"""The interface that a host's table and a guest share. It hides which of the two this machine is.

An endpoint does no I/O. It is told what happened on the links, and returns what should happen next.
"""

from collections.abc import Sequence
from typing import Any, Final, Protocol

from msgspec import Struct
from msgspec.structs import replace

from spitnet.netcode.messages import Event, Passed, Probe, Proposal
from spitnet.protocol.messages import Roster
from spitnet.protocol.setup import Setup
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Write
from spitnet.rules.game import AnyGame, Figures
from spitnet.text.problem import Problem

PING_EVERY_US: Final = 400_000
# Both screens mention silence after this long.
QUIET_AFTER_US: Final = 700_000
# After this long, the link counts as cut.
CUT_AFTER_US: Final = 2_000_000
HANDSHAKE_US: Final = 3_000_000


# What an endpoint returns.


class Send(Struct, frozen=True):
    link: int
    data: bytes | None  # None closes the link, once what came before has been sent


class ToSeat(Struct, frozen=True):
    """A message for a seat that is played on this machine. The first one for a seat is an event."""

    seat: int
    game: AnyGame
    message: Event[Any] | Probe


class SeatGone(Struct, frozen=True):
    """A seat is no longer played on this machine."""

    seat: int


Output = Send | ToSeat | SeatGone | Problem  # a problem that is returned is only a warning


# What this machine can ask of its endpoint, besides its seats' proposals.


class HandOver(Struct, frozen=True):
    """Host: let the computer play the seats that the match is waiting for."""

    level: int


class OfferSeats(Struct, frozen=True):
    """Host: let the next newcomers take the seats that the match is waiting for, or withdraw that."""

    is_offered: bool


class Reopen(Struct, frozen=True):
    """Host: after a match, stop waiting for the absent, and go back to the lobby."""


class JoinAgain(Struct, frozen=True):
    """Guest: join as a newcomer the table that has given this guest's seat up."""


class Wake(Struct, frozen=True):
    """This process has been asleep or stopped, so its clock can't be trusted."""


class ResignSeat(Struct, frozen=True):
    seat: int


class WantSeat(Struct, frozen=True):
    """Join the line, or leave the line or a seat in order to watch."""

    is_wanted: bool


class Change(Struct, frozen=True):
    """Host: between matches, play something else, or with other computer players."""

    game: AnyGame
    setup: Setup
    keeps_ready: bool = False


class EvenUp(Struct, frozen=True):
    """After a lopsided match, give its loser a step of help."""


class NextLevel(Struct, frozen=True):
    """Host: between matches, make the computer a level harder."""


class Remove(Struct, frozen=True):
    """Host: between matches, send a guest away."""

    name: str


class Rename(Struct, frozen=True):
    """Host: between matches, somebody else has taken a place at this keyboard."""

    name: str
    new_name: str


Request = (
    HandOver
    | OfferSeats
    | Reopen
    | JoinAgain
    | Wake
    | ResignSeat
    | WantSeat
    | Change
    | Remove
    | Rename
    | EvenUp
    | NextLevel
)


class LinkHealth(Struct, frozen=True):
    name: str  # at the other end
    heard_at: int
    round_trip_us: int | None
    is_up: bool = True
    is_too_slow: bool = False  # it is down because a round trip outlasts CUT_AFTER_US
    is_quiet: bool = False  # set by `Status.as_shown`

    @property
    def quiet_at(self) -> int:
        return self.heard_at + QUIET_AFTER_US


class Status(Struct, frozen=True):
    """What the screen shows of an endpoint."""

    is_host: bool
    health: LinkHealth | None  # of the worst link
    is_result_delivered: (
        bool  # the last match's record has reached this guest, or all this host's present guests
    )
    missing_result: tuple[str, ...]  # who would go without a result, if this endpoint closed now
    offered: tuple[int, ...] = ()  # the absent players' seats that a newcomer may take
    # The two ways in which a guest is left alone at the result screen. Neither is a failure.
    host_has_left: bool = False
    has_lost_seat: bool = False
    roster: Roster | None = None  # a host of the first release sends none
    line_moves_at: int | None = None
    can_wait: bool = True  # without a seat
    # What an onlooker knows of the last result, as it gets no record.
    figures: list[Figures] | None = None
    played_us: int | None = None
    winner: str | None = None

    @property
    def is_cut_off(self) -> bool:
        return self.health is not None and not self.health.is_up

    def as_shown(self, now: int) -> "Status":
        """Says only whether a live link is quiet, so that a ping does not redraw an idle table."""
        if (health := self.health) is None or not health.is_up:
            return self
        return replace(self, health=replace(health, heard_at=0, is_quiet=now >= health.quiet_at))


class Endpoint(Protocol):
    @property
    def own(self) -> tuple[int, ...]:
        """The seats of this machine's people, as against its computer opponents. It may be ONLOOKER alone."""

    def opened(self, now: int, link: int, address: str, encoding: Encoding = Encoding.MSGPACK) -> None: ...
    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]: ...
    def closed(self, now: int, link: int) -> None: ...

    def submit(self, now: int, seat: int, message: Proposal[Any] | Passed) -> None: ...
    def request(self, now: int, request: Request) -> None: ...

    def decide(self, now: int) -> Sequence[Write]:
        """The first half of a step. What it returns must be written before `publish`."""

    def publish(self, now: int) -> Sequence[Output]:
        """The second half. `now` becomes the commit time, so the disk's delay is charged to nobody."""

    def deadline(self) -> int | None:
        """When the next step is due, if nothing happens first."""

    def status(self) -> Status: ...

    def leave(self) -> tuple[Sequence[Write], Sequence[Output]]: ...
