"""The promise, in memory with a fake clock."""

import pytest

from spitnet.games.racing.state import Phase
from spitnet.games.spit.lessons import position
from spitnet.player.keymap import ESCAPE
from spitnet.rules.game import HIDDEN
from spitnet.rules.room import Stage
from tests.support import Match, dealt


def test_the_quicker_guest_gets_the_pile_though_its_move_arrives_later():
    match = Match(dealt("race"), one_way_ms=50)
    match.guest.presses("a", after_ms=400)
    match.host.presses("a", after_ms=420)
    match.settle()
    assert match.host.tops[0] == match.guest.tops[0] == "6D"
    assert "Bo was 20 ms quicker" in match.host.screen
    assert "your 8♠ came back" in match.host.screen


def test_the_quicker_host_gets_the_pile_though_its_move_is_decided_after_the_guests_arrives():
    match = Match(dealt("race"), one_way_ms=150)
    match.host.presses("a", after_ms=400)
    match.guest.presses("a", after_ms=401)
    match.settle()
    assert match.host.tops[0] == match.guest.tops[0] == "8S"
    assert "Ann was 1 ms quicker" in match.guest.screen


@pytest.mark.parametrize(("seat", "card"), [(0, "8S"), (1, "6D")])
def test_a_key_shows_at_once_and_the_uncovered_card_only_at_commit(seat, card):
    match = Match(position("2D 8S, 4D,,,", "7H, KS", "3D 6D, 5D,,,"), one_way_ms=100)
    player = match.players[seat]
    player.press("a")
    assert player.tops[0] == card
    match.wait(199)
    assert player.table.sides[seat].layout[0].up == (HIDDEN,)
    match.wait(2)
    assert player.table.sides[seat].layout[0].up == (("2D", "3D")[seat],)


def test_a_stale_play_is_rejected_though_it_would_still_fit():
    match = Match(position("8S, 7D, 2D,,", "7H, KS", "6D, 4D,,,"))
    match.host.presses("a", after_ms=400)
    match.host.presses("s", after_ms=410)
    match.guest.presses("a", after_ms=420)
    match.settle()
    assert match.verdicts == [(0, "8S", None), (0, "7D", None), (1, "6D", "stale")]
    assert match.steps[-1].margin_us == 20_000


def test_moves_built_on_a_lost_one_fall_with_it():
    match = Match(position("8S, 2D,,,", "7H, KS", "6D, 5D, ? TD, ? JD, ? 3D"), one_way_ms=100)
    before = match.guest.table.sides[1].layout
    match.host.presses("a", after_ms=400)
    for after_ms, key in (410, "a"), (420, "s"), (430, "d"):
        match.guest.presses(key, after_ms=after_ms)
    match.settle()
    assert match.verdicts[1:] == [(1, "6D", "stale"), (1, "5D", "stale"), (1, "TD", "illegal")]
    assert match.guest.table.sides[1].layout == before
    assert "your 6♦ came back" in match.guest.screen


def test_plays_on_different_piles_both_stand():
    match = Match(position("8S, 2D,,,", "7H, KS", "QD, 4D,,,"))
    match.host.presses("a", after_ms=400)
    match.guest.presses("a", after_ms=401)
    match.settle()
    assert match.host.tops == match.guest.tops == ["8S", "QD"]


@pytest.mark.parametrize("quicker", [0, 1])
def test_of_two_last_cards_at_once_the_quicker_is_out_on_both_screens(quicker):
    match = Match(position("8S,,,,", "7H, KS", "QD,,,,"))
    for seat, player in enumerate(match.players):
        player.presses("a", after_ms=400 + 3 * (seat != quicker))
    match.settle()
    assert [(player.table.phase, player.table.first) for player in match.players] == [
        (Phase.CHOOSE, quicker)
    ] * 2
    assert (match.steps[-1].rejection, match.steps[-1].margin_us) == ("finished", 3000)


def test_a_silent_guest_holds_the_host_for_one_second_and_is_told_that_the_link_stalled():
    match = Match(dealt("race"), one_way_ms=10)
    match.guest.machine.route.hold(match.world.now + 1_500_000)
    match.guest.presses("a", after_ms=100)
    match.host.press("a")
    match.wait(999)
    assert match.verdicts == []
    match.wait(2)
    assert match.verdicts == [(0, "8S", None)]


def test_a_loser_who_was_clamped_gets_no_margin():
    match = Match(dealt("race"), one_way_ms=10)
    match.guest.machine.route.hold(match.world.now + 1_500_000)
    match.guest.presses("a", after_ms=100)
    match.host.presses("a", after_ms=200)
    match.settle()
    assert match.steps[1].stamp == match.steps[0].stamp
    assert "The link stalled" in match.guest.screen


def test_a_quick_probe_after_a_slow_event_does_not_rob_the_guest():
    match = Match(position("8S, TD, 2D,,", "7H, JS", "QD, 9D, 4D,,"), one_way_ms=10)
    route, world = match.guest.machine.route, match.world
    match.guest.press("a")
    match.wait(9)
    route.hold(world.now + 300_000)  # the guest is shown its QD confirmed 290 ms late
    match.wait(1)
    match.host.press_after(350_000, "a")
    match.wait(400)
    assert match.verdicts == [(1, "QD", None)]  # the probe is there, but the guest's clock is not yet
    match.wait(300)
    assert match.verdicts == [(1, "QD", None), (0, "8S", None)]


def test_dead_heats_are_won_in_turn():
    match = Match(position("8S, QH, 3D,,", "7H, KS", "6D, AD, 3H,,"), own=2, guests=0)
    match.host.presses("a", "j", after_ms=400)
    match.host.presses("s", "k", after_ms=900)
    match.settle()
    assert sorted(seat for seat, _, rejection in match.verdicts if not rejection) == [0, 1]


def test_a_pause_is_ordered_like_a_move_and_what_follows_it_is_no_fumble():
    match = Match(dealt("race"))
    match.guest.presses(ESCAPE, after_ms=400)
    match.host.presses("a", after_ms=410)
    match.settle()
    assert match.verdicts == [(0, "8S", "paused")]
    assert match.host.replica.shown.stage is Stage.PAUSED
    assert match.host.router.view_model().view.freshest.display.locked_until == 0
