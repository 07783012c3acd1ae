"""The interface that a host and a guest share. It hides which of the two this machine is.

An endpoint does no I/O. It is told what happened on the links, and returns what should happen next.
"""

from collections.abc import Sequence
from typing import Any, Final, Protocol

from msgspec import Struct
from msgspec.structs import replace

from spitnet.netcode.messages import Event, Passed, Probe, Proposal
from spitnet.protocol.board import Board
from spitnet.protocol.messages import Figures, Party, Roster
from spitnet.protocol.requests import Request
from spitnet.protocol.wire import Encoding
from spitnet.protocol.writes import Write
from spitnet.rules.game import AnyGame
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

    match: bytes
    seat: int
    game: AnyGame
    message: Event[Any] | Probe


class SeatGone(Struct, frozen=True):
    """A seat is no longer played on this machine."""

    match: bytes
    seat: int


Output = Send | ToSeat | SeatGone | Problem  # a problem that is returned is only a warning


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


class Hosted(Struct, frozen=True):
    """What only the host's own screen is told."""

    code: str | None  # of a private table
    addresses: dict[int, str]  # of the guests who are seated, by seat
    offered: tuple[int, ...]  # the absent players' seats that a newcomer may take
    is_locked: bool  # its game and options can't be changed


class Overdue(Struct, frozen=True):
    """The countdown to a forfeit."""

    seats: tuple[int, ...]
    at: int


class Status(Struct, frozen=True):
    """What the screen shows of an endpoint."""

    health: LinkHealth | None  # of the worst link
    roster: Roster | None = None
    you: int = 0  # in the roster
    line_moves_at: int | None = None
    overdue: Overdue | None = None
    figures: Figures | None = None  # of the result on show
    missing_result: tuple[str, ...] = ()  # who would go without a result, if this endpoint closed now
    winner: str | None = None  # of the last match whose result has reached all who need it, or of a party
    host_has_left: bool = False  # at a result or a podium, which is no failure
    hosted: Hosted | None = None
    party: Party | None = None
    party_at: int = 0  # when its clock read `left_us`
    board: Board | None = None

    @property
    def is_host(self) -> bool:
        return self.hosted is not None

    @property
    def offered(self) -> tuple[int, ...]:
        return self.hosted.offered if self.hosted else ()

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
    def match(self) -> bytes | None:
        """The one on this machine's screen."""

    @property
    def own(self) -> tuple[int, ...]:
        """Its people's seats in that, as against its computer opponents'. It may be ONLOOKER alone."""

    def opened(self, now: int, link: int, address: str, encoding: Encoding = Encoding.MSGPACK) -> None: ...
    def received(self, now: int, link: int, data: bytes) -> Sequence[Output]: ...
    def closed(self, now: int, link: int) -> None: ...

    def submit(self, now: int, match: bytes, seat: int, message: Proposal[Any] | Passed) -> None: ...
    def request(self, now: int, request: Request) -> None: ...

    def decide(self, now: int) -> Sequence[Write]:
        """The first half of a step. What it returns must be written before `publish`."""

    def publish(self, now: int) -> Sequence[Output]:
        """The second half. `now` becomes the commit time, so the disk's delay is charged to nobody."""

    def deadline(self) -> int | None:
        """When the next step is due, if nothing happens first."""

    def status(self) -> Status: ...

    def leave(self, now: int) -> tuple[Sequence[Write], Sequence[Output]]: ...
