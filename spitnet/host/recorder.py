"""Turns the arbiter's decisions into the entries of a record, with times counted from the match's start."""

from random import Random
from typing import Any, Final, Generic

from msgspec.structs import replace

from spitnet.netcode.interface import Action, State
from spitnet.protocol.record import (
    MAX_RECORD_BYTES,
    RECORD_VERSION,
    SIGNATURE,
    Advanced,
    Decided,
    Format,
    Record,
    Resigned,
    Resumed,
    Start,
    checksummed,
)
from spitnet.protocol.writes import Append
from spitnet.rules.game import Game
from spitnet.rules.room import Move, Room, RoomDecision, Stage
from spitnet.text.problem import Problem

MATCH_ID_BYTES: Final = 8
_HEADROOM_BYTES: Final = 4096


class Recorder(Generic[State, Action]):
    def __init__(self, game: Game[State, Action], secrets: Random, now: int, resuming: Record | None) -> None:
        self.game, self._secrets = game, secrets
        self.resigners = list(resuming.resigned) if resuming else []
        self.match_id = resuming.start.match_id if resuming else b""
        self._data = bytearray(resuming.data if resuming else b"")
        self._began = now - resuming.duration_us if resuming else now

    @property
    def record(self) -> bytes:
        return bytes(self._data)

    def appends(self, now: int, decision: RoomDecision[State, Action]) -> list[Append]:
        if (append := self._append(now, decision)) is None:
            return []
        if append.starts_match:
            self._data.clear()
            self.resigners = []
        if len(self._data) > MAX_RECORD_BYTES - _HEADROOM_BYTES:
            raise Problem("record.endless")
        self._data += append.data
        return [append]

    def resigned(self, now: int, seat: int) -> Append:
        append = Append(checksummed(Resigned(now - self._began, seat)), is_milestone=True)
        self._data += append.data
        self.resigners.append(seat)
        return append

    def _append(self, now: int, decision: RoomDecision[State, Action]) -> Append | None:
        before, after, verdict = decision.before, decision.after, decision.verdict
        if not before.is_in_match:
            if after.stage is not Stage.PLAYING:
                return None
            self._began, self.match_id = now, self._secrets.randbytes(MATCH_ID_BYTES)
            players = tuple(replace(player, address=None, absent_since=0) for player in after.players)
            start = Start(self.match_id, players, _hosted(after), after.state, after.fixed)
            version = RECORD_VERSION if self.game.needs(after.state) else 1
            head = SIGNATURE + checksummed(Format(version, self.game.name)) + checksummed(start)
            return Append(head, starts_match=self.match_id)

        at = now - self._began
        if verdict and isinstance(decision.action, Move):
            stamp, move = max(0, verdict.stamp - self._began), decision.action.move
            entry = Decided(
                at, verdict.seat, stamp, move, verdict.rejection, verdict.rival, verdict.margin_us
            )
            return Append(checksummed(entry))
        if after.state is not before.state:
            return Append(checksummed(Advanced(at, after.state)), is_milestone=True)
        if before.stage is Stage.RESUMING and after.stage is Stage.PLAYING:
            levels = tuple(player.level for player in after.players)
            return Append(checksummed(Resumed(at, levels, _hosted(after))))
        return None


def _hosted(room: Room[Any]) -> tuple[int, ...]:
    return tuple(seat for seat, player in enumerate(room.players) if player.address is None)
