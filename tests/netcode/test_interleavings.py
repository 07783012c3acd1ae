"""Every order of keys, deliveries and time-outs, on the real arbiter and replicas.

Time passes only for a key or a timer, so a message can take any time that matters, from none to for ever.
"""

from collections import deque
from copy import copy
from random import Random

import pytest

from spitnet.netcode.arbiter import MAX_HOLD_US, Arbiter
from spitnet.netcode.clock import Clock
from spitnet.netcode.messages import Event, Probe, Proposal
from spitnet.netcode.replica import Replica
from tests.netcode.toy import RULES, event, put, room_of

HOST, GUEST = 0, 1
KEY_GAP_US = 1000


def clone(value):
    twin = copy(value)
    for name, field in vars(value).items():
        if isinstance(field, list | dict | deque | Clock):
            setattr(twin, name, copy(field))
    return twin


class Table:
    def __init__(self, keys):
        self.now, self.keys_left = 0, list(keys)
        self.arbiter = Arbiter(RULES, room_of(), {HOST}, Random(0), 1)
        self.replicas = [Replica(RULES, seat, 0, event(0)) for seat in (HOST, GUEST)]
        self.up, self.down = [], []
        self.undecided = {}  # each proposal's own stamp, and when it reached the arbiter
        self.last_stamp = 0
        self.forced_past = 0  # the latest stamp that was decided because a hold ran out

    def fork(self):
        twin = clone(self)
        twin.arbiter, twin.replicas = clone(self.arbiter), [clone(replica) for replica in self.replicas]
        return twin

    def fingerprint(self):
        """All that the future depends on, with times counted back from now."""
        now, arbiter, guest = self.now, self.arbiter, self.replicas[GUEST]
        will_stamp = self.keys_left[GUEST] > 0
        proposals = [message.stamp for message in self.up if isinstance(message, Proposal)]
        # No stamp that is still to be judged can be earlier than this, so earlier times are all alike.
        readings = [guest.clock.read(now), *(news.at for news in self.down if isinstance(news, Event))]
        horizon = min(
            [now, *proposals, *readings * will_stamp, *(stamp for stamp, _ in self.undecided.values())]
        )

        def age(time):
            return now - max(time, horizon - 1)

        def told(message):
            if isinstance(message, Event):
                return age(message.at), message.view.state[-1], message.verdict.seat
            return type(message), age(message.stamp), getattr(message, "action", None)

        return (
            (*self.keys_left, age(self.last_stamp), age(self.forced_past), arbiter.state.state[-1]),
            (age(arbiter._passed[GUEST]), age(arbiter._probed[GUEST]), arbiter._tie_goes_to),
            tuple((held.proposal.action, age(held.stamp), held.give_up_at - now) for held in arbiter._held),
            (
                guest.clock._offset,
                age(guest.clock._floor),
                guest.confirmed.state[-1],
                *map(age, guest._probes),
            ),
            tuple(tuple(replica.pending.values()) for replica in self.replicas),
            tuple(map(told, self.up)),
            tuple(map(told, self.down)),
        )

    def choices(self):
        yield from (
            lambda table, seat=seat: table.press(seat) for seat in (HOST, GUEST) if self.keys_left[seat]
        )
        if self.up:
            yield Table.deliver_up
        if self.down:
            yield Table.deliver_down
        if self.replicas[GUEST].deadline() is not None:
            yield Table.wake_guest
        if self.arbiter.deadline() is not None:
            yield Table.time_out

    def press(self, seat):
        self.now += KEY_GAP_US
        replica, card = self.replicas[seat], (seat, self.keys_left[seat])
        self.keys_left[seat] -= 1
        replica.propose(self.now, put(card, replica.shown.state[-1]))
        assert replica.shown.state[-1] == card, "a key did not show at once"
        self.send(seat)

    def send(self, seat):
        for message in self.replicas[seat].outgoing(self.now):
            self.arrive(seat, message) if seat == HOST else self.up.append(message)

    def arrive(self, seat, message):
        if isinstance(message, Proposal):
            self.undecided[seat, message.number] = message.stamp, self.now
            self.arbiter.submit(self.now, seat, message)
        else:
            self.arbiter.note_passed(self.now, seat, message)

    def deliver_up(self):
        self.arrive(GUEST, self.up.pop(0))

    def deliver_down(self):
        message, guest = self.down.pop(0), self.replicas[GUEST]
        guest.probe(message) if isinstance(message, Probe) else guest.reconcile(self.now, message)
        self.send(GUEST)

    def wake_guest(self):
        self.now = max(self.now, self.replicas[GUEST].deadline())
        self.send(GUEST)

    def time_out(self):
        self.now = max(self.now, self.arbiter.deadline())

    def settle(self):
        while decision := self.arbiter.decide(self.now):
            verdict = decision.verdict
            has_run_out = any(self.now >= came + MAX_HOLD_US for _, came in self.undecided.values())
            stamp, _ = self.undecided.pop((verdict.seat, verdict.number))
            assert verdict.stamp >= self.last_stamp, "a stamp fell"
            assert stamp >= self.last_stamp or self.forced_past > stamp, (
                "an earlier stamp lost within the hold"
            )
            self.last_stamp = verdict.stamp
            self.forced_past = verdict.stamp if has_run_out else self.forced_past
            self.down.append(news := Event(self.now, decision.after, verdict))
            self.replicas[HOST].reconcile(self.now, news)
        self.down += [probe for _, probe in self.arbiter.probes()]
        # After its last key, a guest shows the same screens and sends the same answers whenever it hears.
        # Those answers can still take any time on their way up.
        while self.down and not self.keys_left[GUEST]:
            self.check_screens()
            self.deliver_down()

    def check_screens(self):
        for replica in self.replicas:
            pile = replica.confirmed.state
            for action in replica.pending.values():
                pile += action.move[:1] * (action.move[1] == pile[-1])
            assert replica.shown.state == pile, "a screen is not the last view plus its own moves"
            if not (self.up or self.down or self.undecided):
                assert (replica.shown, replica.pending) == (self.arbiter.state, {}), "the screens differ"


def explore(keys):
    """Returns the number of states."""
    stack, seen = [Table(keys)], set()
    while stack:
        table = stack.pop()
        choices = list(table.choices())
        assert choices or not table.undecided, "a proposal is never decided"
        for choice in choices:
            choice(after := table.fork())
            after.settle()
            if (fingerprint := after.fingerprint()) not in seen:
                seen.add(fingerprint)
                after.check_screens()
                stack.append(after)
    return len(seen)


def test_every_interleaving(is_long):
    """Three keys each takes minutes, so scripts/fuzz runs that."""
    for keys in [(3, 3)] if is_long else [(2, 2), (3, 1), (1, 3)]:
        print(f"{keys} keys: {(states := explore(keys))} states")
        assert states > 1000


@pytest.mark.parametrize(
    ("owner", "name", "broken", "failure"),
    [
        (Clock, "stamp", lambda self, now: self.read(now) - 2 * KEY_GAP_US, "an earlier stamp lost"),
        (Arbiter, "_awaited", lambda self, held: [], "an earlier stamp lost"),
        (Arbiter, "_clamp", lambda self, now, seat, stamp: stamp, "a stamp fell"),
        (Replica, "_replay", lambda self: self.confirmed, "not the last view plus"),
    ],
)
def test_the_search_finds_a_planted_fault(monkeypatch, owner, name, broken, failure):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=failure):
        explore((2, 2))
