"""Turns the arbiter's decisions into the pages of a record, with times counted from the match's start."""

from random import Random
from typing import Final

from msgspec.structs import replace

from spitnet.netcode.arbiter import Decision
from spitnet.protocol.record import (
    MAX_RECORD_BYTES,
    RECORD_VERSION,
    SIGNATURE,
    Advanced,
    Decided,
    Format,
    Record,
    Resumed,
    Start,
    sealed,
)
from spitnet.protocol.writes import Page
from spitnet.rules.game import AnyGame
from spitnet.rules.room import AnyRoom, Move, Stage
from spitnet.text.problem import Problem

MATCH_ID_BYTES: Final = 8
_HEADROOM_BYTES: Final = 4096


class Recorder:
    def __init__(self, game: AnyGame, secrets: Random, now: int, resuming: Record | None) -> None:
        self._game, self._secrets = game, secrets
        self.match_id = resuming.start.match_id if resuming else b""
        self._data = bytearray(resuming.data if resuming else b"")
        self._began = now - resuming.duration_us if resuming else now

    @property
    def record(self) -> bytes:
        return bytes(self._data)

    def pages(self, now: int, decision: Decision) -> list[Page]:
        if (page := self._page(now, decision)) is None:
            return []
        if page.starts_match:
            self._data.clear()
        if len(self._data) > MAX_RECORD_BYTES - _HEADROOM_BYTES:
            raise Problem("record.endless")
        self._data += page.data
        return [page]

    def _page(self, now: int, decision: Decision) -> Page | None:
        before, after, verdict = decision.before, decision.after, decision.verdict
        if before.stage in (Stage.LOBBY, Stage.OVER):
            if after.stage is not Stage.PLAYING:
                return None
            self._began, self.match_id = now, self._secrets.randbytes(MATCH_ID_BYTES)
            players = tuple(replace(player, address=None, absent_since=0) for player in after.players)
            start = Start(self.match_id, players, _hosted(after), after.game, after.fixed)
            head = SIGNATURE + sealed(Format(RECORD_VERSION, self._game.name)) + sealed(start)
            return Page(head, starts_match=self.match_id)

        at = now - self._began
        if verdict and isinstance(decision.action, Move):
            stamp, move = max(0, verdict.stamp - self._began), decision.action.move
            entry = Decided(
                at, verdict.seat, stamp, move, verdict.rejection, verdict.rival, verdict.margin_us
            )
            return Page(sealed(entry))
        if after.game is not before.game:
            return Page(sealed(Advanced(at, after.game)), is_milestone=True)
        if before.stage is Stage.RESUMING and after.stage is Stage.PLAYING:
            levels = tuple(player.level for player in after.players)
            return Page(sealed(Resumed(at, levels, _hosted(after))))
        return None


def _hosted(room: AnyRoom) -> tuple[int, ...]:
    return tuple(seat for seat, player in enumerate(room.players) if player.address is None)
