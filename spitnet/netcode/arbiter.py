"""The host's judge. It decides proposals in the order of their stamps, not of their arrival.

The invariant: a proposal is decided only when no contending seat can still send an earlier one,
or when it has waited MAX_HOLD_US. Decided stamps never fall. The host's own seats get no short cut.
"""

from collections import deque
from random import Random
from typing import Any, Final

from msgspec import Struct

from spitnet.protocol.messages import Passed, Probe, Proposal, Verdict
from spitnet.rules import room as room_rules
from spitnet.rules.game import AnyGame, Rejection
from spitnet.rules.room import AnyRoom, RoomAction

# Outlasts a Wi-Fi stall, so that a stall doesn't decide a race, yet a dead guest can't freeze the host.
MAX_HOLD_US: Final = 1_000_000
# How far back to look for the move that won a race.
REMEMBERED_COMMITS: Final = 16


class Decision(Struct):
    before: AnyRoom
    after: AnyRoom
    due_at: int | None
    verdict: Verdict | None = None  # None when no player proposed it
    action: RoomAction | None = None


class _Held(Struct):
    seat: int
    proposal: Proposal[Any]
    stamp: int
    was_late: bool  # its own stamp had already been passed over
    give_up_at: int


class Arbiter:
    def __init__(
        self, game: AnyGame, room: AnyRoom, opening: object, local: set[int], rng: Random, speed: float
    ) -> None:
        self.room = room
        self.local = local  # these seats share the host's clock, and so need no probe
        self._game, self._opening, self._rng, self._speed = game, opening, rng, speed
        self._due_at: int | None = None
        self._tie_goes_to = 0
        self.last_decided = 0
        self._start_epoch()

    def _start_epoch(self) -> None:
        self._held: list[_Held] = []
        self._commits: deque[Decision] = deque(maxlen=REMEMBERED_COMMITS)
        seats = len(self.room.players)
        self._passed = [0] * seats  # no seat will stamp anything this early again
        self._probed = [0] * seats
        self._last_number = [0] * seats

    def submit(self, now: int, seat: int, proposal: Proposal[Any]) -> None:
        if proposal.epoch != self.room.epoch or proposal.number <= self._last_number[seat]:
            return
        self._last_number[seat] = proposal.number
        stamp = self._clamp(now, seat, proposal.stamp)
        self._passed[seat] = stamp
        self._held.append(_Held(seat, proposal, stamp, stamp > proposal.stamp, now + MAX_HOLD_US))

    def _clamp(self, now: int, seat: int, stamp: int) -> int:
        return min(max(stamp, self.last_decided, self._passed[seat]), now)

    def hear(self, now: int, seat: int, passed: Passed) -> None:
        if passed.epoch == self.room.epoch:
            self._passed[seat] = max(self._passed[seat], min(passed.stamp, now))

    def probes(self) -> list[tuple[int, Probe]]:
        """Asks each guest that a proposal is waiting for to say when its clock gets there."""
        asks = []
        for held in self._held:
            for seat in self._awaited(held):
                if self._probed[seat] < held.stamp:
                    self._probed[seat] = held.stamp
                    asks.append((seat, Probe(self.room.epoch, held.stamp)))
        return asks

    def _awaited(self, held: _Held) -> list[int]:
        contenders = room_rules.contenders(self._game, self.room)
        if held.seat not in contenders:
            return []
        return [seat for seat in contenders if seat not in self.local and self._passed[seat] < held.stamp]

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def deadline(self) -> int | None:
        if not self._held:
            return self._due_at
        give_up_at = self._held[0].give_up_at
        return give_up_at if self._due_at is None else min(give_up_at, self._due_at)

    def decide(self, now: int) -> Decision | None:
        """The next decision that is ripe. Call it until it gives None."""
        if self._due_at is not None and self._due_at <= now:
            return self.impose(now, room_rules.advance(self._game, self.room, self._opening, self._rng))
        if not self._held:
            return None
        seats = len(self.room.players)
        first = min(self._held, key=lambda held: (held.stamp, (held.seat - self._tie_goes_to) % seats))
        if self._awaited(first) and now < self._held[0].give_up_at:
            return None
        self._held.remove(first)
        if any(held.stamp == first.stamp and held.seat != first.seat for held in self._held):
            self._tie_goes_to = (first.seat + 1) % seats  # dead heats are won in turn
        self.last_decided = first.stamp
        return self._judge(now, first)

    def impose(self, now: int, room: AnyRoom) -> Decision:
        """A change that no player proposed: a deal, a countdown's end, a guest who came or went."""
        self._due_at = None
        return self._commit(now, room)

    def _judge(self, now: int, held: _Held) -> Decision:
        action, number = held.proposal.action, held.proposal.number
        result = room_rules.apply(self._game, self.room, held.seat, action)
        if not isinstance(result, Rejection):
            return self._commit(now, result, Verdict(held.seat, number, held.stamp), action)
        winner = self._who_won(held) if result in (Rejection.STALE, Rejection.FINISHED) else None
        rival = winner.seat if winner else None
        margin_us = held.stamp - winner.stamp if winner and not held.was_late else None
        verdict = Verdict(held.seat, number, held.stamp, result.value, rival, margin_us)
        return Decision(self.room, self.room, self._due_at, verdict, action)

    def _who_won(self, loser: _Held) -> Verdict | None:
        """The commit that made a good move bad, if it was another seat's."""
        for commit in reversed(self._commits):
            if not isinstance(
                room_rules.apply(self._game, commit.before, loser.seat, loser.proposal.action), Rejection
            ):
                return commit.verdict if commit.verdict and commit.verdict.seat != loser.seat else None
        return None

    def _commit(
        self, now: int, room: AnyRoom, verdict: Verdict | None = None, action: RoomAction | None = None
    ) -> Decision:
        before, self.room = self.room, room
        wait_us = room_rules.due(self._game, room)
        if wait_us is None:
            self._due_at = None
        elif self._due_at is None:  # a move during a countdown doesn't start it again
            self._due_at = now + round(wait_us / self._speed)
        decision = Decision(before, room, self._due_at, verdict, action)
        self._commits.append(decision)
        if room.epoch != before.epoch:
            self._start_epoch()
        return decision
