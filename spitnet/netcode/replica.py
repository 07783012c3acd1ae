"""One seat's copy of the game: client-side prediction, with reconciliation.

The invariant: `shown` is the last view from the host (`confirmed`), with this seat's unanswered proposals
replayed on top. After a key, that replay is the prediction. After an event, it is the rollback: a move that
has been beaten no longer applies, and so it drops out.
"""

from collections import deque
from typing import Generic

from msgspec import Struct

from spitnet.netcode.clock import Clock
from spitnet.netcode.interface import Action, Rejection, ReplicaRules, State
from spitnet.netcode.messages import Event, Passed, Probe, Proposal, Verdict


class Race(Struct, Generic[Action], frozen=True):
    """The latest race, kept for the screen."""

    at: int
    verdict: Verdict  # on the loser's proposal
    action: Action | None  # the losing one, which only the loser's replica knows


class Replica(Generic[State, Action]):
    def __init__(self, rules: ReplicaRules[State, Action], seat: int, now: int, first: Event[State]) -> None:
        self.seat, self._rules = seat, rules
        self._number = 0
        self._start_epoch(rules.epoch(first.view))
        self.reconcile(now, first)

    def _start_epoch(self, epoch: int) -> None:
        self.clock = Clock()
        self.pending: dict[int, Action] = {}  # by number: proposed, and not yet answered
        self.race: Race[Action] | None = None
        self._epoch = epoch
        self._probes: deque[int] = deque()
        self._outbox: list[Proposal[Action] | Passed] = []

    def propose(self, now: int, action: Action) -> None:
        """`now` is when the key was read. Even an action that looks beaten is sent: the host decides."""
        self._number += 1
        self.pending[self._number] = action
        self._outbox.append(Proposal(self._epoch, self._number, self.clock.stamp(now), action))
        self.shown: State = self._predict(self.shown, action)

    def reconcile(self, now: int, event: Event[State]) -> None:
        """`now` is when the event arrived."""
        carried_over = []
        if (epoch := self._rules.epoch(event.view)) != self._epoch:
            carried_over = self._outliving_epoch()
            self._start_epoch(epoch)
        self.clock.rebase(now, event.at)
        self.confirmed = event.view
        self.due_at = None if event.due_in_us is None else now + event.due_in_us
        if verdict := event.verdict:
            answered = self.pending.pop(verdict.number, None) if verdict.seat == self.seat else None
            if verdict.rival is not None:
                self.race = Race(now, verdict, answered)
        self.shown = self._replay()
        for action in carried_over:
            self.propose(now, action)

    def _outliving_epoch(self) -> list[Action]:
        """At most one: the latest."""
        actions = self.pending.values()
        return [each for each in actions if self._rules.outlives_epoch(self.shown, self.seat, each)][-1:]

    def _replay(self) -> State:
        shown = self.confirmed
        for action in self.pending.values():
            shown = self._predict(shown, action)
        return shown

    def _predict(self, view: State, action: Action) -> State:
        result = self._rules.apply(view, self.seat, action)
        return view if isinstance(result, Rejection) else result

    def probe(self, probe: Probe) -> None:
        if probe.epoch == self._epoch:
            self._probes.append(probe.stamp)

    def outgoing(self, now: int) -> list[Proposal[Action] | Passed]:
        """New proposals, and then an answer to each probe whose stamp this seat's clock has reached."""
        sending, self._outbox = self._outbox, []
        while self._probes and self._probes[0] <= self.clock.read(now):
            stamp = self._probes.popleft()
            self.clock.promise(stamp)
            sending.append(Passed(self._epoch, stamp))
        return sending

    def deadline(self) -> int | None:
        """When `outgoing` will next have something to send."""
        if self._outbox:
            return 0
        return self.clock.when(self._probes[0]) if self._probes else None
