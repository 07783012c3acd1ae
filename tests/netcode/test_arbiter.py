"""Seat 0 is the host's own, and seat 1 a guest."""

from random import Random

import pytest
from msgspec.structs import replace

from spitnet.netcode.arbiter import MAX_HOLD_US, REMEMBERED_COMMITS, Arbiter, Decision
from spitnet.netcode.messages import Passed, Probe, Proposal, Verdict
from spitnet.rules.room import HostRoomRules, Pause, Player, Ready, Resume, Stage
from tests.netcode.toy import EPOCH, PILE, put, room_of


class Judge(Arbiter):
    def __init__(self, room=None, local=(0,), game=PILE, speed=1):
        super().__init__(HostRoomRules(game), room or room_of(), set(local), Random(0), speed)
        self.numbers = {}

    def gets(self, seat, stamp, action=None, now=1000):
        self.numbers[seat] = number = self.numbers.get(seat, 0) + 1
        self.submit(now, seat, Proposal(self.state.epoch, number, stamp, action or put("card")))

    def decisions(self, now=1000):
        return list(iter(lambda: self.decide(now), None))

    def verdicts(self, now=1000):
        return [decision.verdict for decision in self.decisions(now)]

    def order(self, now=1000):
        return [(verdict.seat, verdict.stamp) for verdict in self.verdicts(now)]


@pytest.fixture
def judge():
    return Judge()


def test_a_stamp_is_clamped_between_the_last_one_decided_and_now(judge):
    judge.gets(0, 500)
    assert judge.order(1000 + MAX_HOLD_US) == [(0, 500)]
    for stamp in 100, 99_999:
        judge.gets(1, stamp)
    assert judge.order() == [(1, 500), (1, 1000)]


def test_a_seats_stamps_never_fall_even_while_they_are_held():
    judge = Judge(local=())
    judge.gets(1, 500)
    judge.gets(1, 100)
    judge.note_passed(1000, 1, Passed(EPOCH, 700))
    judge.note_passed(1000, 1, Passed(EPOCH, 200))
    judge.gets(1, 600)
    judge.note_passed(1000, 0, Passed(EPOCH, 1000))
    assert [(verdict.number, verdict.stamp) for verdict in judge.verdicts()] == [(1, 500), (2, 500), (3, 700)]


def test_the_first_moment_of_a_match_is_a_stamp_like_any_other(judge):
    judge.gets(1, 0)
    assert judge.order() == [(1, 0)]
    judge.gets(0, 1)
    assert (judge.probes(), judge.order()) == ([(1, Probe(EPOCH, 1))], [])


def test_a_proposal_is_decided_at_most_once_and_only_in_its_epoch(judge):
    for epoch, number, stamp in (EPOCH, 1, 500), (EPOCH, 1, 600), (EPOCH - 1, 2, 700):
        judge.submit(1000, 1, Proposal(epoch, number, stamp, put("card")))
    assert judge.order() == [(1, 500)]


def test_a_move_waits_until_the_guests_clock_has_passed_it(judge):
    judge.gets(0, 500)
    assert (judge.probes(), judge.probes()) == ([(1, Probe(EPOCH, 500))], [])
    judge.note_passed(1000, 1, Passed(EPOCH, 499))
    assert (judge.order(), judge.is_holding) == ([], True)
    judge.note_passed(1000, 1, Passed(EPOCH, 500))
    assert (judge.order(), judge.is_holding) == ([(0, 500)], False)


def test_a_guests_later_proposal_is_as_good_as_its_answer_and_an_earlier_one_goes_first(judge):
    judge.gets(0, 500)
    judge.gets(1, 400)
    judge.gets(1, 600)
    assert (judge.probes(), judge.order()) == ([], [(1, 400), (0, 500), (1, 600)])


def test_an_answer_from_another_epoch_releases_nothing(judge):
    judge.gets(0, 500)
    judge.note_passed(1000, 1, Passed(EPOCH - 1, 900))
    assert judge.order() == []


def test_nobody_can_have_passed_the_future(judge):
    judge.note_passed(1000, 1, Passed(EPOCH, 10**9))
    judge.gets(0, 2000, now=2000)
    assert judge.order(2000) == []


def test_the_oldest_hold_runs_out_and_frees_whatever_is_stamped_before_it():
    judge = Judge(room_of(players=(Player("A"),) * 3), game=replace(PILE, contenders=lambda pile: (0, 1, 2)))
    judge.gets(0, 900, now=1000)
    judge.gets(1, 800, now=5000)
    judge.gets(0, 6000, now=6000)
    assert (judge.deadline(), judge.order(999 + MAX_HOLD_US)) == (1000 + MAX_HOLD_US, [])
    assert judge.order(1000 + MAX_HOLD_US) == [(1, 800), (0, 900)]
    assert judge.deadline() == 6000 + MAX_HOLD_US


def test_a_seat_that_is_in_no_race_waits_for_nobody():
    judge = Judge(game=replace(PILE, contenders=lambda pile: (1,)))
    judge.gets(0, 500)
    assert judge.order() == [(0, 500)]


@pytest.mark.parametrize(("seats", "winners"), [(2, [0, 1, 0, 1]), (3, [0, 1, 2, 0])])
def test_dead_heats_go_to_each_seat_in_turn(seats, winners):
    judge, firsts = Judge(room_of(players=(Player("A"),) * seats), local=range(seats)), []
    for heat, winner in enumerate(winners):
        for seat in (winner + 1) % seats, winner:
            judge.gets(seat, 100 * heat + 10)
        firsts.append(judge.order()[0][0])
    assert firsts == winners


def test_a_lost_race_names_the_move_that_won_it_and_the_margin():
    judge = Judge(local=(0, 1))
    judge.gets(0, 400, put("winner", "start"))
    judge.gets(0, 410, put("later", "winner"))
    judge.gets(1, 425, put("loser", "start"))
    won, _, lost = judge.decisions()
    assert won == Decision(
        room_of(), room_of("start", "winner"), None, Verdict(0, 1, 400), put("winner", "start")
    )
    assert lost == Decision(
        judge.state, judge.state, None, Verdict(1, 1, 425, "stale", 0, 25), put("loser", "start")
    )


@pytest.mark.parametrize(
    ("seat", "first", "second", "verdict"),
    [
        (0, put("out"), put("card"), Verdict(1, 1, 500, "finished", 0, 100)),
        (0, Pause(), put("card"), Verdict(1, 1, 500, "paused")),
        (0, put("card"), put("joker"), Verdict(1, 1, 500, "illegal")),
        (0, put("card"), put("mine", "never there"), Verdict(1, 1, 500, "stale")),
        (1, put("card"), put("mine", "start"), Verdict(1, 2, 500, "stale")),
    ],
)
def test_only_a_move_that_another_seat_spoiled_has_a_rival(seat, first, second, verdict):
    judge = Judge(local=(0, 1))
    judge.gets(seat, 400, first)
    judge.gets(1, 500, second)
    assert judge.verdicts()[1] == verdict


def test_a_race_is_traced_back_only_so_far():
    judge = Judge(local=(0, 1))
    for stamp in range(REMEMBERED_COMMITS + 1):
        judge.gets(0, stamp)
    judge.gets(1, 500, put("mine", "start"))
    assert judge.verdicts()[-1].rival is None


def test_a_loser_whose_stamp_was_clamped_gets_no_margin(judge):
    judge.gets(0, 500)
    judge.decisions(1000 + MAX_HOLD_US)
    judge.gets(1, 450, put("mine", "start"))
    assert judge.verdicts() == [Verdict(1, 1, 500, "stale", 0, None)]


@pytest.mark.parametrize(("speed", "ends_at"), [(1, 4000), (2, 2500)])
def test_a_move_during_a_countdown_does_not_start_it_again(speed, ends_at):
    judge = Judge(speed=speed)
    judge.gets(1, 500, put("fuse"))
    assert (judge.decide(1000).due_at, judge.deadline()) == (ends_at, ends_at)
    judge.gets(1, 1500, now=2000)
    judge.gets(1, 1600, put("joker"), now=2000)
    assert [decision.due_at for decision in judge.decisions(2000)] == [ends_at] * 2
    judge.gets(0, 2100, now=2100)
    assert (judge.deadline(), judge.decisions(ends_at - 1)) == (ends_at, [])
    assert (judge.decide(ends_at).after.state[-1], judge.deadline()) == ("bang", 2100 + MAX_HOLD_US)


def test_a_pause_stops_a_countdown_and_an_imposed_change_starts_it_afresh(judge):
    judge.gets(1, 500, put("fuse"))
    judge.decisions()
    assert judge.impose(2000, judge.state).due_at == 5000
    judge.gets(1, 600, Pause())
    assert (judge.decide(2000).due_at, judge.deadline()) == (None, None)


def test_a_new_epoch_drops_what_is_held_and_lets_numbers_start_again():
    judge = Judge(room_of(stage=Stage.PAUSED))
    judge.gets(1, 500, Resume())
    judge.gets(1, 600)
    assert [decision.action for decision in judge.decisions()] == [Resume()]
    judge.submit(1000, 1, Proposal(EPOCH + 1, 1, 700, Pause()))
    assert judge.order() == [(1, 700)]


def test_a_match_starts_from_the_opening_and_chance_comes_from_the_arbiters_generator():
    game = replace(
        PILE, due=lambda pile: 0 if len(pile) == 1 else None, advance=lambda pile, rng: (*pile, rng.random())
    )
    judge = Judge(room_of(stage=Stage.LOBBY), game=game)
    for seat in 0, 1:
        judge.gets(seat, 500 + seat, Ready())
    assert judge.decisions()[-1].after.state == ("start", Random(0).random())


@pytest.mark.parametrize("before", [[(0, 10), (1, 20)], [(0, 10), (0, 10)]], ids=["a race", "one seat twice"])
def test_only_a_dead_heat_between_seats_uses_up_a_turn(before):
    judge = Judge(local=(0, 1))
    for batch in before, [(1, 50), (0, 50)]:
        for seat, stamp in batch:
            judge.gets(seat, stamp)
        order = judge.order()
    assert order == [(0, 50), (1, 50)]
