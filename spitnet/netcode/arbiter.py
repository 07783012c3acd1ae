"""The authority, on the host. It decides proposals in the order of their stamps, not of their arrival.

The invariant: a proposal is held until no contending seat can still send an earlier one, or until a hold has
lasted MAX_HOLD_US. The stamps of decided proposals never fall. The host's own seats wait in the same queue.

This is conservative ordering: the arbiter waits until it is sure, and never takes a decision back.
"""

from collections import deque
from random import Random
from typing import Final, Generic

from msgspec import Struct

from spitnet.netcode.clock import earliest
from spitnet.netcode.interface import Action, ArbiterRules, Rejection, State
from spitnet.netcode.messages import Passed, Probe, Proposal, Verdict

# Outlasts a Wi-Fi stall, so that a stall doesn't decide a race, yet a dead guest can't freeze the host.
MAX_HOLD_US: Final = 1_000_000
# How far back to look for the move that won a race.
REMEMBERED_COMMITS: Final = 16


class Decision(Struct, Generic[State, Action]):
    """A commit, or a rejection, which leaves the state as it was."""

    before: State
    after: State
    due_at: int | None  # the game's next step of its own
    verdict: Verdict | None = None  # None when no player proposed it
    action: Action | None = None


class _Held(Struct, Generic[Action]):
    seat: int
    proposal: Proposal[Action]
    stamp: int  # the proposal's own, after clamping
    was_late: bool  # something with a later stamp had been decided before it arrived
    give_up_at: int


class Arbiter(Generic[State, Action]):
    def __init__(
        self, rules: ArbiterRules[State, Action], state: State, local: set[int], rng: Random, speed: float = 1
    ) -> None:
        self.state = state
        # These seats are on the host, so whatever they have stamped is here already. They need no probe.
        self.local = local
        self.last_decided = 0
        self._rules, self._rng, self._speed = rules, rng, speed
        self._due_at: int | None = None
        self._tie_goes_to = 0
        self._start_epoch()

    def _start_epoch(self) -> None:
        self._epoch, self._seats = self._rules.epoch(self.state), self._rules.seats(self.state)
        self._held: list[_Held[Action]] = []  # in order of arrival
        self._commits: deque[Decision[State, Action]] = deque(maxlen=REMEMBERED_COMMITS)
        self._passed = [0] * self._seats  # for each seat, a time that its clock is known to have passed
        self._probed = [0] * self._seats  # and the latest time that it has been asked about
        self._last_number = [0] * self._seats

    def submit(self, now: int, seat: int, proposal: Proposal[Action]) -> None:
        if proposal.epoch != self._epoch or proposal.number <= self._last_number[seat]:
            return
        self._last_number[seat] = proposal.number
        stamp = self._clamp(now, seat, proposal.stamp)
        self._passed[seat] = stamp
        self._held.append(_Held(seat, proposal, stamp, stamp > proposal.stamp, now + MAX_HOLD_US))

    def _clamp(self, now: int, seat: int, stamp: int) -> int:
        """A stamp can't be before what has been decided or what its seat has promised, nor in the future."""
        return min(max(stamp, self.last_decided, self._passed[seat]), now)

    def note_passed(self, now: int, seat: int, passed: Passed) -> None:
        if passed.epoch == self._epoch:
            self._passed[seat] = max(self._passed[seat], min(passed.stamp, now))

    def probes(self) -> list[tuple[int, Probe]]:
        """The probes to send now, each with its seat. No seat is asked the same thing twice."""
        asks = []
        for held in self._held:
            for seat in self._awaited(held):
                if self._probed[seat] < held.stamp:
                    self._probed[seat] = held.stamp
                    asks.append((seat, Probe(self._epoch, held.stamp)))
        return asks

    def _awaited(self, held: _Held[Action]) -> list[int]:
        """The seats that could still send a proposal that beats this one."""
        contenders = self._rules.contenders(self.state)
        if held.seat not in contenders:
            return []
        return [seat for seat in contenders if seat not in self.local and self._passed[seat] < held.stamp]

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def deadline(self) -> int | None:
        """When `decide` will next have a decision, if no message comes first."""
        return earliest(self._held[0].give_up_at, self._due_at) if self._held else self._due_at

    def decide(self, now: int) -> Decision[State, Action] | None:
        """The next decision that can be made. Call it until it gives None."""
        if self._due_at is not None and self._due_at <= now:
            return self.impose(now, self._rules.advance(self.state, self._rng))
        if not self._held:
            return None
        first = min(self._held, key=lambda held: (held.stamp, (held.seat - self._tie_goes_to) % self._seats))
        # When the oldest hold runs out, whatever is stamped before it has to be decided too.
        if self._awaited(first) and now < self._held[0].give_up_at:
            return None
        self._held.remove(first)
        if any(held.stamp == first.stamp and held.seat != first.seat for held in self._held):
            self._tie_goes_to = (first.seat + 1) % self._seats  # dead heats are won in turn
        self.last_decided = first.stamp
        return self._judge(now, first)

    def impose(self, now: int, state: State) -> Decision[State, Action]:
        """Commits a change that no player proposed: a deal, a countdown's end, a guest who came or went."""
        self._due_at = None
        return self._commit(now, state)

    def _judge(self, now: int, held: _Held[Action]) -> Decision[State, Action]:
        action, number = held.proposal.action, held.proposal.number
        result = self._rules.apply(self.state, held.seat, action)
        if not isinstance(result, Rejection):
            return self._commit(now, result, Verdict(held.seat, number, held.stamp), action)
        winner = self._who_won(held) if result in (Rejection.STALE, Rejection.FINISHED) else None
        rival = winner.seat if winner else None
        margin_us = held.stamp - winner.stamp if winner and not held.was_late else None
        verdict = Verdict(held.seat, number, held.stamp, result.value, rival, margin_us)
        return Decision(self.state, self.state, self._due_at, verdict, action)

    def _who_won(self, loser: _Held[Action]) -> Verdict | None:
        """Goes back to the last state in which the loser's move was good. The commit after that beat it."""
        for commit in reversed(self._commits):
            if not isinstance(self._rules.apply(commit.before, loser.seat, loser.proposal.action), Rejection):
                return commit.verdict if commit.verdict and commit.verdict.seat != loser.seat else None
        return None

    def _commit(
        self, now: int, state: State, verdict: Verdict | None = None, action: Action | None = None
    ) -> Decision[State, Action]:
        before, self.state = self.state, state
        wait_us = self._rules.due(state)
        if wait_us is None:
            self._due_at = None
        else:  # a move during a countdown can cut it short, but doesn't start it again
            self._due_at = earliest(self._due_at, now + round(wait_us / self._speed))
        decision = Decision(before, state, self._due_at, verdict, action)
        self._commits.append(decision)
        if self._rules.epoch(state) != self._epoch:
            self._start_epoch()
        return decision
