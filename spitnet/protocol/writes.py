"""What an endpoint asks to have written to disk. Each is written before anybody is told of it."""

from msgspec import Struct

from spitnet.protocol.log import LogEntry
from spitnet.protocol.record import Record


class Log(Struct, frozen=True):
    entries: list[LogEntry]
    is_whole: bool = False  # they replace the log, which has grown long


class Append(Struct, frozen=True):
    """More of the record of a match in play."""

    match: bytes
    data: bytes
    is_first: bool = False
    is_milestone: bool = False  # worth forcing on to the disk


class Finished(Struct, frozen=True):
    """A match that is over or void, for the replays and the statistics."""

    record: Record
    names: dict[int, str]  # of this machine's people, by seat, as they know themselves


class Debt(Struct, frozen=True):
    """A match's record is owed to a guest, until that guest acknowledges it."""

    match: bytes
    seat: int
    token: bytes
    winner: str


class Settled(Struct, frozen=True):
    debt: Debt


class Ranking(Struct, frozen=True):
    """How a party ended, as JSON."""

    party: bytes
    data: bytes


class SaveToken(Struct, frozen=True):
    token: bytes
    name: str  # as seated


Write = Log | Append | Finished | Debt | Settled | Ranking | SaveToken
