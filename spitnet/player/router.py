"""The keyboard at a table. It sends each key to the menu, the lobby or a seat's controls."""

from enum import Enum, auto
from typing import Any, Final

from spitnet.host.table import Table
from spitnet.player.guest import Guest
from spitnet.player.keymap import ESCAPE, HELP, Keymap, fold
from spitnet.player.peer import Peer, Seat
from spitnet.rules.room import Pause, Ready, Resume, RoomReplica, Stage

# Terminals report no key-up, so a held key is known only by its pace.
AUTO_REPEAT_US: Final = 60_000
# Menu keys are pile keys too, and the other side can pause or end the match in the middle of a run.
STILL_TAPPING_US: Final = 700_000
# A shorter cut must not turn the key that asks for a rematch into one that gives up a seat.
REOPEN_AFTER_US: Final = 3_000_000
QUIT, CONFIRM, HAND_OVER = "q", "y", "c"


class Overlay(Enum):
    NONE = auto()
    HELP = auto()
    CONFIRM_QUIT = auto()
    LEAVING = auto()  # the player has quit, but a result is still on its way


class InputRouter:
    def __init__(self, peer: Peer, keymap: Keymap, stand_in_level: int) -> None:
        self.peer, self.keymap = peer, keymap
        self.overlay = Overlay.NONE
        self.has_quit = False
        self._stand_in_level = stand_in_level
        self._last_arrival: dict[str, int] = {}
        self._resume_after_help = False
        self._tapping_until = 0

    @property
    def replica(self) -> RoomReplica[Any, Any] | None:
        """The one to draw. At a shared keyboard, that of whoever has a move in flight."""
        replicas = [seat.replica for seat in self.peer.own]
        return max(replicas, key=lambda replica: len(replica.pending), default=None)

    @property
    def is_cut_off(self) -> bool:
        health = self.peer.endpoint.health()
        return health is not None and not health.is_up

    @property
    def can_hand_over(self) -> bool:
        room = self.replica.shown if self.replica else None
        return isinstance(self.peer.endpoint, Table) and bool(
            room and room.stage is Stage.PAUSED and room.absent
        )

    @property
    def can_reopen_at(self) -> int | None:
        """When the host may stop waiting for players who went away from the result screen."""
        replica = self.replica
        if (
            not isinstance(self.peer.endpoint, Table)
            or replica is None
            or replica.shown.stage is not Stage.OVER
        ):
            return None
        since = [replica.shown.players[seat].absent_since for seat in replica.shown.away]
        return replica.clock.when(max(since)) + REOPEN_AFTER_US if since else None

    @property
    def is_pausing(self) -> bool:
        """Whether a pause from this keyboard has yet to be confirmed."""
        pending = (action for seat in self.peer.own for action in seat.replica.pending.values())
        return not self.is_cut_off and any(isinstance(action, Pause) for action in pending)

    def cover(self, now: int, is_covered: bool) -> None:
        """The window is too small to show the table, or is large enough again."""
        if self.replica is None:
            return
        room = self.replica.shown
        if is_covered and room.stage in (Stage.PLAYING, Stage.RESUMING):
            self.replica.propose(now, Pause(small_window=True))
        elif (
            not is_covered
            and room.small_window
            and room.paused_by in self.peer.endpoint.own
            and not room.absent
        ):
            self.replica.propose(now, Resume())

    def pause(self, now: int) -> None:
        room = self.replica.shown if self.replica else None
        if self.replica and room and room.stage not in (Stage.LOBBY, Stage.OVER) and room.paused_by is None:
            self.replica.propose(now, Pause())

    def notice(self) -> None:
        """Play takes the screen back, unless it is turn by turn and so can wait for a reader."""
        if self.overlay is Overlay.LEAVING and not self.peer.endpoint.missing_result:
            self.has_quit = True
        if self.overlay is Overlay.NONE or self.replica is None or self.is_cut_off:
            return
        room = self.replica.shown
        if room.stage is Stage.RESUMING or (
            room.stage is Stage.PLAYING and self.replica.rules.game.is_real_time
        ):
            self.overlay = Overlay.NONE

    def press(self, now: int, typed: str) -> None:
        key = fold(typed)
        previous, self._last_arrival[key] = self._last_arrival.get(key), now
        if previous is not None and now - previous < AUTO_REPEAT_US:
            return
        self.peer.look(now)
        if (replica := self.replica) is None:
            self.has_quit = key in (ESCAPE, QUIT)
        elif self.overlay is not Overlay.NONE:
            self._overlay_key(now, key, replica)
        elif key == HELP:
            self._open_help(now, replica)
        elif replica.shown.stage in (Stage.LOBBY, Stage.OVER):
            self._waiting_key(now, key, replica)
        elif replica.shown.stage is Stage.PAUSED or self.is_cut_off:
            if now >= self._tapping_until or key == ESCAPE:
                self._menu_key(now, key, replica)
        elif key == ESCAPE:
            self._tapping_until = 0
            self.pause(now)
        elif replica.shown.stage is Stage.PLAYING:
            self._tapping_until = now + STILL_TAPPING_US
            for seat in self._people():
                assert seat.controls is not None
                seat.controls.press(now, key)
        self.peer.look(now)

    def _people(self) -> list[Seat]:
        return [seat for seat in self.peer.own if seat.bot is None]

    def _open_help(self, now: int, replica: RoomReplica[Any, Any]) -> None:
        self.overlay = Overlay.HELP
        self._resume_after_help = replica.rules.game.is_real_time and replica.shown.stage is not Stage.PAUSED
        if self._resume_after_help:
            self.pause(now)

    def _overlay_key(self, now: int, key: str, replica: RoomReplica[Any, Any]) -> None:
        overlay, self.overlay = self.overlay, Overlay.NONE
        if overlay is Overlay.HELP:
            if self._resume_after_help and replica.shown.paused_by == replica.seat:
                replica.propose(now, Resume())
        elif key == CONFIRM and overlay is Overlay.CONFIRM_QUIT:
            self._quit()
        elif key == CONFIRM:
            self.has_quit = True

    def _quit(self) -> None:
        if self.peer.endpoint.missing_result:
            self.overlay = Overlay.LEAVING
        else:
            self.has_quit = True

    def _waiting_key(self, now: int, key: str, replica: RoomReplica[Any, Any]) -> None:
        binding = self.keymap.bindings.get(key)
        is_ready_key, reopen_at = binding and binding.row == "ready", self.can_reopen_at
        if is_ready_key and reopen_at is not None and now >= reopen_at:
            assert isinstance(self.peer.endpoint, Table)
            self.peer.endpoint.reopen(now)
        elif is_ready_key and isinstance(self.peer.endpoint, Guest) and self.peer.endpoint.has_lost_seat:
            self.peer.endpoint.join_again()
        elif binding and is_ready_key:
            people = self._people()
            # Two who race each have a key; those who take turns share one.
            for seat in (
                people[binding.player :][:1]
                if len(people) > 1 and replica.rules.game.is_real_time
                else people
            ):
                if not seat.replica.shown.players[seat.replica.seat].ready:
                    seat.replica.propose(now, Ready())
        elif key == ESCAPE or (key == QUIT and replica.shown.stage is Stage.LOBBY):
            self.overlay = Overlay.CONFIRM_QUIT
        elif key == QUIT and now >= self._tapping_until:
            self._quit()

    def _menu_key(self, now: int, key: str, replica: RoomReplica[Any, Any]) -> None:
        if key == QUIT:
            self.overlay = Overlay.CONFIRM_QUIT
        elif key == HAND_OVER and self.can_hand_over:
            assert isinstance(self.peer.endpoint, Table)
            self.peer.endpoint.hand_over(now, self._stand_in_level)
        elif key == ESCAPE and not self.is_cut_off and not replica.shown.absent:
            replica.propose(now, Resume())
