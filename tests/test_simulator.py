"""A small seeded batch of each experiment, and proof that the invariants can fail."""

import pytest

from sim import parties, trials
from sim.links import FAR, LINKS, STALLING, STEADY_LINKS
from spitnet.host.host import Host
from spitnet.netcode.arbiter import Arbiter
from spitnet.netcode.replica import Replica
from spitnet.rules import room


@pytest.mark.parametrize(
    ("trial", "runs"),
    [
        (lambda seed: trials.equals(seed, LINKS[seed % 4]), 16),
        (trials.inhuman, 12),
        (trials.masher, 4),
        (trials.pig_table, 40),
        (trials.faulty, 80),
        (lambda seed: trials.faulty_race(seed, "speed"), 30),
        (lambda seed: trials.faulty_race(seed, "spit", slap=True, rounds=3), 10),
        (lambda seed: parties.faulty(seed, people=6, minutes=1), 3),
    ],
)
def test_no_invariant_breaks(trial, runs):
    assert [(seed, failure) for seed in range(runs) if (failure := trial(seed).failure)] == []


def test_a_seed_reproduces_a_run():
    assert trials.faulty(4) == trials.faulty(4) != trials.faulty(6)


@pytest.mark.parametrize("link", STEADY_LINKS, ids=str)
def test_the_quicker_player_wins_every_race_but_by_arrival_the_host_does(link):
    assert {trials.race(seed, link).winner for seed in range(100)} == {0}
    with trials.in_order_of_arrival():
        assert [trials.race(seed, link).winner for seed in range(20)] == [0, 1] * 10


def test_a_higher_level_wins_more():
    assert all(
        sum(trials.ladder(seed, level).winner == 0 for seed in range(20)) > 12 for level in (2, 3, 4, 5)
    )
    assert sum(trials.pig_skill(seed).winner == 0 for seed in range(200)) >= 120


def failures(trial):
    return {trial(seed).failure for seed in range(6)} - {None}


def test_a_missing_clamp_is_caught(monkeypatch):
    monkeypatch.setattr(Arbiter, "_clamp", lambda self, now, seat, stamp: stamp)
    monkeypatch.setattr("sim.links.STALL_US", (1_100_000, 1_400_000))
    assert failures(lambda seed: trials.equals(seed, STALLING)) == {"a stamp fell"}


def test_a_leaked_card_is_caught(monkeypatch):
    monkeypatch.setattr(room, "view", lambda game, whole, seat: whole)
    assert (
        failures(lambda seed: trials.equals(seed, FAR))
        == failures(trials.pig_table)
        == {"a seat knows a hidden card"}
    )


def test_a_skipped_rollback_is_caught(monkeypatch):
    show = Replica.reconcile

    def show_but_keep_the_prediction(self, now, event):
        before, was_ahead = getattr(self, "shown", None), bool(self.pending)
        show(self, now, event)
        if was_ahead and event.verdict:
            self.shown = before

    monkeypatch.setattr(Replica, "reconcile", show_but_keep_the_prediction)
    assert all("screen differs" in trials.equals(seed, FAR).failure for seed in range(3))


def test_a_move_missing_from_the_journal_is_caught(monkeypatch):
    decide = Host.decide

    def without_lost_races(self, now):
        return [each for each in decide(self, now) if b"stale" not in getattr(each, "data", b"")]

    monkeypatch.setattr(Host, "decide", without_lost_races)
    assert failures(lambda seed: trials.equals(seed, FAR)) == {"somebody lacks the whole record"}
