import pytest

from spitnet.netcode.messages import Passed, Probe, Proposal, Verdict
from spitnet.netcode.replica import Race, Replica
from spitnet.rules.room import Pause, Resume, Stage
from tests.netcode.toy import EPOCH, RULES, event, put


@pytest.fixture
def replica():
    """Its clock reads 1000 more than the local time."""
    return Replica(RULES, 1, 0, event(1000))


def test_a_proposal_shows_at_once_and_is_sent_once_with_the_time_of_its_key(replica):
    replica.propose(40, put("a"))
    replica.propose(70, put("b"))
    assert (replica.shown.state, replica.confirmed.state) == (("start", "a", "b"), ("start",))
    assert replica.deadline() == 0
    assert replica.outgoing(500) == [Proposal(EPOCH, 1, 1040, put("a")), Proposal(EPOCH, 2, 1070, put("b"))]
    assert replica.outgoing(600) == []


def test_an_unanswered_move_is_replayed_on_each_new_view(replica):
    replica.propose(40, put("mine"))
    replica.reconcile(50, event(1030, "start", "theirs", verdict=Verdict(0, 1, 1020)))
    assert (replica.shown.state, replica.race) == (("start", "theirs", "mine"), None)
    replica.reconcile(60, event(1045, "start", "theirs", "mine", verdict=Verdict(1, 1, 1040)))
    assert (replica.shown.state, replica.pending) == (("start", "theirs", "mine"), {})


def test_a_beaten_move_is_rolled_back_as_soon_as_the_winner_shows_and_later_ones_stay(replica):
    replica.propose(40, put("mine", "start"))
    replica.propose(45, put("next"))
    replica.reconcile(50, event(1030, "start", "theirs", verdict=Verdict(0, 1, 1020)))
    assert replica.shown.state == ("start", "theirs", "next")
    replica.reconcile(
        60, event(1045, "start", "theirs", verdict=(lost := Verdict(1, 1, 1040, "stale", 0, 20)))
    )
    assert (replica.race, list(replica.pending)) == (Race(60, lost, put("mine", "start")), [2])


def test_a_verdict_on_a_proposal_that_was_never_made_changes_nothing(replica):
    replica.reconcile(50, event(1030, verdict=Verdict(1, 9, 1020)))
    assert replica.shown == event(0).view


def test_a_probe_is_answered_when_the_clock_gets_there_and_the_answer_binds(replica):
    assert replica.deadline() is None
    for probe in Probe(EPOCH + 1, 1010), Probe(EPOCH, 1100), Probe(EPOCH, 1200):
        replica.probe(probe)
    assert (replica.deadline(), replica.outgoing(99)) == (100, [])
    assert (replica.outgoing(100), replica.deadline()) == ([Passed(EPOCH, 1100)], 200)
    replica.propose(90, put("read before the answer, and handled after it"))
    assert replica.outgoing(101)[0].stamp == 1101


def test_a_countdown_ends_by_the_local_clock(replica):
    replica.reconcile(50, event(1030, due_in_us=3000))
    assert replica.due_at == 3050
    replica.reconcile(60, event(1040))
    assert replica.due_at is None


def test_a_new_epoch_voids_proposals_probes_promises_and_races_but_numbers_go_on(replica):
    replica.reconcile(10, event(1010, verdict=Verdict(0, 1, 1005, "stale", 1, 5)))
    replica.propose(40, put("void"))
    replica.probe(Probe(EPOCH, 5000))
    replica.reconcile(50, event(7, epoch=EPOCH + 1))
    assert (replica.shown.state, replica.race, replica.deadline()) == (("start",), None, None)
    replica.propose(53, put("fresh"))
    assert replica.outgoing(53) == [Proposal(EPOCH + 1, 2, 10, put("fresh"))]


@pytest.mark.parametrize(
    ("actions", "again"),
    [
        ([Pause()], [Pause()]),
        ([Pause(), Resume()], []),
        ([Pause(), Resume(), Pause(small_window=True)], [Pause(small_window=True)]),
    ],
)
def test_only_a_pause_that_still_stands_is_proposed_again_in_a_new_epoch(replica, actions, again):
    for action in actions:
        replica.propose(40, action)
    replica.reconcile(50, event(2000, epoch=EPOCH + 5, stage=Stage.RESUMING))
    assert replica.outgoing(50) == [Proposal(EPOCH + 5, len(actions) + 1, 2000, action) for action in again]
