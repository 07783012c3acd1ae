"""Finished matches at the host, and getting each to the guests who played it.

The invariant: a result is owed to a guest's token until that guest acknowledges the whole record.
The debt outlasts the link, the seat, later matches and, through the journal, the process.
"""

from functools import cached_property
from typing import Any, Final

from msgspec import Struct

from spitnet.protocol.messages import Part
from spitnet.protocol.record import Record, read_record
from spitnet.rules import room as room_rules
from spitnet.rules.game import AnyGame, Figures
from spitnet.rules.room import Room, Stage

FIRST_PART_BYTES: Final = 2048
LEAST_PART_BYTES: Final = 512
MOST_PART_BYTES: Final = 16_384
# Pings queue behind a part, so each is sized to cross the link well inside the silence limit.
PART_TIME_US: Final = 300_000
# One quick part may only have been a burst.
MOST_GROWTH: Final = 4


class Summary(Struct, frozen=True):
    figures: list[Figures]
    played_us: int
    is_lopsided: bool


def summary_of(record: Record) -> Summary:
    handicapping = record.game.handicapping
    return Summary(
        record.figures, record.played_us, bool(handicapping and handicapping.is_lopsided(record.steps))
    )


class Result(Struct, eq=False, dict=True):
    game: AnyGame
    match_id: bytes
    record: bytes
    room: Room[Any]  # as the match ended
    owed: dict[int, bytes]  # the token of each seat that has yet to get it
    is_inherited: bool = False  # from an earlier run of the program

    @cached_property
    def summary(self) -> Summary:
        return summary_of(read_record(self.record, {self.game.name: self.game}, ""))

    def seat_owed_to(self, token: bytes | None) -> int | None:
        return next((seat for seat, owed in self.owed.items() if owed == token), None)


def inherited(record: Record, owed: dict[int, bytes]) -> Result:
    room = room_rules.finished(record.game, Room(Stage.PLAYING, 0, record.start.players, record.state))
    return Result(record.game, record.start.match_id, record.data, room, owed, is_inherited=True)


class Upload:
    """One record on its way down one link."""

    def __init__(self, result: Result, seat: int, now: int) -> None:
        self.result, self.seat, self.began_at = result, seat, now
        self.sent_at: int | None = None
        self._part_bytes = FIRST_PART_BYTES

    def part(self, now: int, offset: int, round_trip_us: int) -> Part:
        if self.sent_at is not None:
            crossing_us = max(PART_TIME_US // MOST_GROWTH, now - self.sent_at - round_trip_us)
            fitting = self._part_bytes * PART_TIME_US // crossing_us
            self._part_bytes = min(max(LEAST_PART_BYTES, fitting), MOST_PART_BYTES)
        self.sent_at, record = now, self.result.record
        return Part(offset, len(record), record[offset : offset + self._part_bytes])
