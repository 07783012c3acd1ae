"""One seat's picture of the table.

The invariant: `shown` is the host's last word (`confirmed`) with this seat's unanswered proposals
replayed on top, through the same rules that the arbiter uses. Prediction is that replay after a
key, and rollback is that replay after an event. The host's own seats use this class too.
"""

from collections import deque
from typing import Any

from msgspec import Struct

from spitnet.netcode.clock import Clock
from spitnet.protocol.messages import Event, Passed, Probe, Proposal, Verdict
from spitnet.rules import room as room_rules
from spitnet.rules.game import AnyGame, Rejection
from spitnet.rules.room import AnyRoom, Pause, RoomAction


class Race(Struct, frozen=True):
    """The latest race, kept for the screen. Only the loser's replica knows the losing action."""

    at: int
    verdict: Verdict
    action: RoomAction | None


class Replica:
    def __init__(self, game: AnyGame, seat: int, now: int, event: Event[Any]) -> None:
        self.game, self.seat = game, seat
        self.confirmed: AnyRoom = event.view
        self.shown: AnyRoom = event.view
        self.changes = 0  # counts, so that a watcher can tell cheaply when to look again
        self.due_at: int | None = None  # the end of a countdown, by this machine's clock
        self._number = 0
        self._start_epoch()
        self.reconcile(now, event)

    def _start_epoch(self) -> None:
        self.clock = Clock()
        self.pending: dict[int, RoomAction] = {}
        self.race: Race | None = None
        self._probes: deque[int] = deque()
        self._outbox: list[Proposal[Any] | Passed] = []

    def propose(self, now: int, action: RoomAction) -> None:
        """`now` is when the key was read. The action is sent even if it looks lost already."""
        self._number += 1
        self.pending[self._number] = action
        self._outbox.append(Proposal(self.confirmed.epoch, self._number, self.clock.stamp(now), action))
        self.shown = self._predict(self.shown, action)
        self.changes += 1

    def reconcile(self, now: int, event: Event[Any]) -> None:
        unanswered_pause = None
        if event.view.epoch != self.confirmed.epoch:
            unanswered_pause = self._unanswered_pause()
            self._start_epoch()
        self.clock.rebase(now, event.at)
        self.confirmed = event.view
        self.due_at = None if event.due_in_us is None else now + event.due_in_us
        if verdict := event.verdict:
            action = self.pending.pop(verdict.number, None) if verdict.seat == self.seat else None
            if verdict.rival is not None:
                self.race = Race(now, verdict, action)
        self.shown = self._replay()
        self.changes += 1
        if unanswered_pause:
            self.propose(now, unanswered_pause)

    def _unanswered_pause(self) -> Pause | None:
        """The one proposal that outlives its epoch: a player who has seen "Paused" may have walked away."""
        pauses = [action for action in self.pending.values() if isinstance(action, Pause)]
        return pauses[-1] if pauses and self.shown.paused_by == self.seat else None

    def _replay(self) -> AnyRoom:
        shown = self.confirmed
        for action in self.pending.values():
            shown = self._predict(shown, action)
        return shown

    def _predict(self, room: AnyRoom, action: RoomAction) -> AnyRoom:
        result = room_rules.apply(self.game, room, self.seat, action)
        return room if isinstance(result, Rejection) else result

    def probe(self, probe: Probe) -> None:
        if probe.epoch == self.confirmed.epoch:
            self._probes.append(probe.stamp)

    @property
    def has_unsent(self) -> bool:
        return bool(self._outbox)

    def outgoing(self, now: int) -> list[Proposal[Any] | Passed]:
        """New proposals, then an answer to each probe that this seat's own clock has reached."""
        sending, self._outbox = self._outbox, []
        while self._probes and self._probes[0] <= self.clock.read(now):
            stamp = self._probes.popleft()
            self.clock.promise(stamp)
            sending.append(Passed(self.confirmed.epoch, stamp))
        return sending

    def deadline(self) -> int | None:
        return self.clock.when(self._probes[0]) if self._probes else None
