"""What a host and a guest have in common, as seen from outside: one end of some links.

Whoever owns the sockets reports `opened`, `received` and `closed`, and then takes a step:
`decide`, write what that gives, `publish`, and send what that gives. The step is in two
halves so that the commit time is read after the record is written and costs the host nothing.
"""

from typing import Any, Final, Protocol

from msgspec import Struct

from spitnet.protocol.writes import Write
from spitnet.rules.room import RoomReplica
from spitnet.text.problem import Problem

HOST_SEAT: Final = 0
PING_EVERY_US: Final = 400_000
# Both screens mention silence after this long, and the match pauses after CUT_AFTER_US.
QUIET_AFTER_US: Final = 700_000
CUT_AFTER_US: Final = 2_000_000
HANDSHAKE_US: Final = 3_000_000

# Bytes for a link, or None to close it once what came before is sent.
Outgoing = list[tuple[int, bytes | None]]


class Health(Struct, frozen=True):
    """The worst of this end's links."""

    seat: int  # at the other end
    heard_at: int
    round_trip_us: int | None
    is_up: bool = True
    is_too_slow: bool = False  # it is down because a round trip outlasts the silence limit


class Endpoint(Protocol):
    replicas: dict[int, RoomReplica[Any, Any]]  # one for each seat that is played here
    notice: Problem | None  # for the screen, which takes it

    @property
    def own(self) -> tuple[int, ...]:
        """The seats of this machine's people, as against its computer opponents."""

    @property
    def record(self) -> bytes | None:
        """The whole record of the last match to finish."""

    @property
    def is_settled(self) -> bool:
        """Whether that record has reached everybody who needs it from or through this end."""

    @property
    def missing_result(self) -> list[str]:
        """Who would go without a finished match's result if this end closed now."""

    def opened(self, now: int, link: int, address: str) -> None: ...
    def received(self, now: int, link: int, data: bytes) -> None: ...
    def closed(self, now: int, link: int) -> None: ...

    def decide(self, now: int) -> list[Write]: ...
    def publish(self, now: int) -> Outgoing: ...
    def deadline(self) -> int | None: ...

    def health(self) -> Health | None: ...

    def wake(self, now: int) -> None:
        """This process has been asleep."""

    def leave(self) -> tuple[list[Write], Outgoing]: ...
