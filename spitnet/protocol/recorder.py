"""Turns the arbiter's decisions into the entries of a record, with times counted from the match's start."""

from collections.abc import Collection
from typing import Any, Final, Self

from msgspec.structs import replace

from spitnet.protocol.record import (
    MAX_RECORD_BYTES,
    RECORD_VERSION,
    SIGNATURE,
    Advanced,
    Decided,
    Format,
    Happening,
    Record,
    Resigned,
    Resumed,
    Start,
    TimeUp,
    checksummed,
)
from spitnet.rules.game import AnyGame
from spitnet.rules.room import Move, Room, RoomDecision, Stage
from spitnet.text.problem import Problem

_HEADROOM_BYTES: Final = 4096


class Recorder:
    """It keeps the `Record` as it goes, so that the end of a match has nothing to replay."""

    def __init__(self, now: int, record: Record) -> None:
        self.record, self._began = record, now - record.duration_us
        self._data = bytearray(record.data)

    @classmethod
    def begin(cls, now: int, match: bytes, game: AnyGame, room: Room[Any], hosted: Collection[int]) -> Self:
        players = tuple(replace(player, absent_since=0) for player in room.players)
        start = Start(match, players, tuple(sorted(hosted)), room.state, room.fixed)
        data = SIGNATURE + checksummed(Format(RECORD_VERSION, game.name)) + checksummed(start)
        return cls(now, Record.at_start(game, start, data))

    def whole(self) -> Record:
        self.record.data = bytes(self._data)
        return self.record

    def resigned(self, now: int, seat: int, timed_out: bool) -> bytes:
        return self._add(Resigned(now - self._began, seat, timed_out), None)

    def time_up(self, now: int) -> bytes:
        return self._add(TimeUp(now - self._began), None)

    def decided(self, now: int, decision: RoomDecision[Any, Any], hosted: Collection[int]) -> bytes:
        """Empty if the record has no use for it."""
        before, after, verdict, at = decision.before, decision.after, decision.verdict, now - self._began
        if verdict and isinstance(decision.action, Move):
            stamp, move = max(0, verdict.stamp - self._began), decision.action.move
            outcome = verdict.rejection, verdict.rival, verdict.margin_us
            return self._add(Decided(at, verdict.seat, stamp, move, *outcome), after.state)
        if after.state is not before.state:
            return self._add(Advanced(at, after.state), after.state)
        if before.stage is Stage.RESUMING and after.stage is Stage.PLAYING:
            levels = tuple(player.level for player in after.players)
            return self._add(Resumed(at, levels, tuple(sorted(hosted))), after.state)
        return b""

    def _add(self, entry: Happening, after: object) -> bytes:
        if len(self._data) > MAX_RECORD_BYTES - _HEADROOM_BYTES:
            raise Problem("record.endless")
        self.record.add(entry, after)
        self._data += (data := checksummed(entry))
        return data
