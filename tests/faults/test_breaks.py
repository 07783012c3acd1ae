"""Lobbies, pauses, cuts, restarts and rematches."""

import pytest

from sim import faults
from sim.links import LinkModel
from sim.world import World
from spitnet.cli.main import exit_status
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.spit.game import SPIT
from spitnet.player import outcome
from spitnet.player.keymap import ENTER, ESCAPE, SPACE
from spitnet.player.view_model import Overlay
from spitnet.protocol import wire
from spitnet.protocol.messages import Seats
from spitnet.rules.room import Presence, Stage
from spitnet.text.problem import Problem
from tests.games.test_mudpig_controls import match_of
from tests.support import Match, Player, dealt, guest_for, text_of
from tests.terminal.screens import INVITATIONS


def leave(match, player):
    match.world.quit(player.machine)


def test_silence_shows_then_pauses_then_play_resumes_after_a_countdown():
    match = Match(dealt("race"), one_way_ms=5)
    match.host.press("a")
    match.wait(500)
    faults.cut(match.world, match.guest.machine, 5_000_000)
    match.wait(750)
    assert "no signal from Bo" in match.host.screen
    assert "no signal from Ann" in match.guest.screen
    match.wait(1300)
    assert "Waiting for Bo: 0:02" in match.host.screen
    assert "Waiting for Ann: 0:02" in match.guest.screen
    assert "♠" not in match.host.screen + match.guest.screen
    match.wait(4000)
    assert all("Play resumes in" in player.screen for player in match.players)
    match.wait(3000)
    assert match.guest.tops == ["8S", "KC"]
    assert match.world.room.stage is Stage.PLAYING


def test_a_host_that_slept_still_orders_by_stamp():
    match = Match(dealt("race"))
    faults.sleep(match.world, match.host.machine, 60_000_000)
    match.wait(70_000)
    match.guest.press_after(50_000 + 400_000, "a")
    match.host.press_after(410_000, "a")
    match.settle()
    assert (match.verdicts[0], match.steps[1].margin_us) == ((1, "6D", None), 10_000)


def test_a_move_made_into_a_dead_link_is_dropped_not_resent():
    match = Match(dealt("race"))
    faults.cut(match.world, match.guest.machine, 3_000_000)
    match.guest.press("a")
    match.wait(10_000)
    assert (match.verdicts, match.guest.tops) == ([], ["7H", "KC"])


def test_the_computer_can_take_an_empty_seat_and_gives_it_back():
    match = Match(dealt("race"))
    faults.cut(match.world, match.guest.machine, 10_000_000)
    match.wait(2500)
    match.host.press("c")
    match.wait(7000)
    assert match.verdicts[0] == (1, "6D", None)
    match.wait(2000)
    assert (match.world.room.players[1].level, len(match.world.host.peer.players.seats)) == (None, 1)


def test_a_restarted_host_keeps_the_computer_in_a_seat_that_it_was_handed():
    match = Match(dealt("race"))
    match.world.stop(match.guest.machine)
    match.wait(2500)
    match.host.press("c")
    match.wait(3100)
    faults.kill(match.world, match.host.machine, 1000)
    match.wait(8000)
    assert (1, "6D", None) in match.verdicts


def test_a_guest_who_leaves_the_lobby_frees_the_seat_and_its_token():
    match = Match(MUD_PIG.opening({"players": 3}), game=MUD_PIG, guests=2, start=False)
    leave(match, match.players[1])
    match.wait(500)
    assert [player.presence for player in match.world.room.players] == ["here", "vacant", "here"]
    assert list(match.world.table.people_in(match.world.match)) == [0, 2]
    assert "waiting for a player" in match.players[2].screen


def test_a_restarted_guest_gets_its_seat_and_name_back():
    match = Match(dealt("race"))
    faults.kill(match.world, match.guest.machine, 1_000_000)
    match.wait(6000)
    Player(match.world, match.guest.machine).press("a")
    match.settle()
    assert (match.verdicts, match.world.room.players[1].name) == ([(1, "6D", None)], "Bo")


def test_a_rematch_needs_both_and_keeps_the_score():
    match = Match(dealt("match-point"))
    for wins in 1, 2:
        match.host.press("a")
        match.settle()
        assert [player.wins for player in match.guest.replica.shown.players] == [wins, 0]
        assert match.guest.machine.record == match.world.journal
        match.host.press(SPACE)
        match.settle()
        assert match.world.room.stage is Stage.OVER
        match.guest.press(SPACE)
        match.wait(4000)


def test_a_rematch_without_the_guest_reopens_the_lobby():
    match = Match(dealt("match-point"))
    match.host.press("a")
    match.settle()
    leave(match, match.guest)
    match.wait(200)
    assert "Bo has left" in match.host.screen
    match.host.press(SPACE)
    assert (match.world.room.stage, match.world.room.players[1].presence) == (Stage.LOBBY, Presence.VACANT)


def test_a_host_who_leaves_mid_match_is_reported():
    match = Match(dealt("race"))
    leave(match, match.host)
    with pytest.raises(Problem, match="host_left"):
        match.wait(200)


@pytest.mark.parametrize("seat", [0, 1])
def test_an_unattended_peer_gives_up_after_two_minutes(seat):
    match = Match(dealt("race"))
    machine = match.players[seat].machine
    faults.cut(match.world, machine, 10**9)
    match.wait(119_000)
    assert not outcome.is_done_unattended(machine.peer, machine.now())
    match.wait(1100)
    with pytest.raises(outcome.Abandoned) as error:
        outcome.is_done_unattended(machine.peer, machine.now())
    assert exit_status(error.value) == 1


@pytest.mark.parametrize("cut_after_ms", [0, 500], ids=["in flight", "confirmed"])
@pytest.mark.parametrize(("seat", "name"), [(0, "Ann"), (1, "Bo")])
def test_a_pause_survives_a_cut(seat, name, cut_after_ms):
    match = Match(dealt("race"))
    match.players[seat].press(ESCAPE)
    match.wait(cut_after_ms)
    faults.reset(match.world, match.guest.machine, 0)
    match.wait(10_000)
    assert all(f"{name} paused the match" in player.screen for player in match.players)


def test_a_pause_that_was_taken_back_in_flight_does_not_return_after_a_cut():
    match = Match(dealt("race"))
    match.guest.machine.route.hold(match.world.now + 10**6)
    match.guest.press(ESCAPE)
    match.wait(70)
    match.guest.press(ESCAPE)
    faults.reset(match.world, match.guest.machine, 0)
    match.wait(10_000)
    assert match.world.room.stage is Stage.PLAYING


def test_a_guests_pause_ends_when_the_computer_is_given_the_seat():
    match = Match(dealt("race"))
    match.guest.press(ESCAPE)
    match.wait(500)
    match.world.stop(match.guest.machine)
    match.wait(2500)
    match.host.press("c")
    assert match.world.room.stage is Stage.RESUMING


@pytest.mark.parametrize("ask_first", [True, False])
def test_a_short_cut_at_the_result_keeps_the_score_and_the_wish_for_a_rematch(ask_first):
    match = Match(dealt("match-point"))
    match.host.press("a")
    match.settle()
    match.host.press(*[SPACE] * ask_first)
    faults.reset(match.world, match.guest.machine, 0)
    match.host.press(*[SPACE] * (not ask_first))
    assert "Waiting for Bo" in match.host.screen
    assert "Waiting for Ann" in match.guest.screen
    match.wait(1000)
    match.guest.press(SPACE)
    match.wait(200)
    assert match.world.room.stage is Stage.PLAYING
    assert [player.wins for player in match.world.room.players] == [1, 0]


def test_a_newcomer_takes_the_seat_of_a_guest_who_quit_the_result_screen():
    match = Match(dealt("match-point"))
    match.host.press("a")
    match.settle()
    leave(match, match.guest)
    match.wait(200)
    match.world.after_step = lambda machine: None
    match.world.add_guest("Cy", None, LinkModel(0))
    match.wait(8000)
    assert match.world.room.stage is Stage.LOBBY
    assert [(player.name, player.wins) for player in match.world.room.players] == [("Ann", 0), ("Cy", 0)]


def test_a_window_that_grows_again_ends_its_own_pause_and_nobody_elses():
    match = Match(dealt("race"))
    guest = match.guest

    def cover(is_covered):
        guest.router.fit_window(guest.machine.now(), is_too_small=is_covered)
        guest.press()
        match.wait(500)

    cover(True)
    cover(False)
    assert match.world.room.stage is Stage.RESUMING
    match.host.press(ESCAPE)
    cover(True)
    cover(False)
    assert match.world.room.paused_by == 0


@pytest.mark.parametrize("ending", [ESCAPE, "a"])
def test_a_pile_key_that_meets_the_other_sides_pause_or_win_is_no_menu_key(ending):
    match = Match(dealt("match-point"))
    match.host.press(ending)
    while match.guest.replica.shown.stage is Stage.PLAYING:
        match.guest.press("g")
        match.wait(400)
    match.guest.press("q")
    assert (match.guest.router.overlay, match.guest.has_quit) == (Overlay.NONE, False)
    match.wait(400)
    match.guest.press("q", "y")
    assert match.guest.has_quit


@pytest.mark.parametrize("key", ["q", ENTER, SPACE])
def test_no_game_key_confirms_quitting(key):
    match = Match(dealt("race"))
    match.host.press(ESCAPE, "q")
    assert match.host.router.overlay is Overlay.CONFIRM_QUIT
    match.wait(100)
    match.host.press(key)
    assert not match.host.has_quit


def test_a_restarted_host_keeps_a_bot_guests_seat_for_that_guest():
    world = World(SPIT, dealt("race"), seed=0, own=[3], guests=[3])
    world.run(10**7)
    world.stop(world.guests[0])
    faults.kill(world, world.host, 1000)
    world.run(world.now + 10**6)
    assert (world.room.players[1].presence, len(world.host.peer.players.seats)) == (Presence.AWAY, 1)


def test_when_one_of_three_leaves_only_the_host_decides_that_it_is_over():
    match = Match(MUD_PIG.opening({"players": 3}), game=MUD_PIG, guests=2)
    leave(match, match.players[1])
    match.wait(500)
    host, _, guest = match.world.machines
    assert not outcome.is_done_unattended(guest.peer, guest.now())
    with pytest.raises(outcome.Abandoned, match="left"):
        outcome.is_done_unattended(host.peer, host.now())


def test_a_window_that_is_too_small_is_given_as_the_reason_for_its_pause():
    match = Match(dealt("race"))
    match.guest.router.fit_window(match.guest.machine.now(), is_too_small=True)
    match.guest.press()
    match.wait(500)
    assert "Bo's window is too small" in match.host.screen


def test_a_host_who_goes_from_the_lobby_leaves_no_talk_of_a_match():
    match = Match(dealt("race"), start=False)
    faults.cut(match.world, match.guest.machine, 3_000_000)
    match.wait(2500)
    assert "back in the lobby" in match.guest.screen
    match.wait(2000)
    leave(match, match.host)
    with pytest.raises(Problem, match="host_closed"):
        match.wait(200)


@pytest.mark.parametrize("round_trip_ms", [2100, 2900, 4000, 5500])
def test_a_link_that_turns_too_slow_is_named_and_play_goes_on_when_it_mends(round_trip_ms):
    match = Match(dealt("race"))
    match.guest.machine.route.link_model = LinkModel(round_trip_ms)
    match.wait(25_000)
    for _ in range(20):
        match.wait(500)
        assert f"too slow: a round trip takes {round_trip_ms / 1000} s" in match.guest.screen
    match.guest.machine.route.link_model = LinkModel(20)
    match.wait(25_000)
    assert "7♥" in match.guest.screen


def test_a_link_that_is_too_slow_from_the_start_ends_the_join():
    guest = guest_for("Bo")
    guest.opened(0, 1, "")
    guest.received(2_500_000, 1, wire.frame(Seats()))
    with pytest.raises(Problem, match=r"too_slow.*2\.5"):
        guest.closed(5_000_000, 1)


def test_a_host_that_was_only_stopped_is_not_taken_for_a_slow_link():
    match = Match(dealt("race"))
    faults.sleep(match.world, match.host.machine, 9_000_000)
    for _ in range(30):
        match.wait(500)
        assert "too slow" not in match.guest.screen


def test_in_mud_pig_a_player_who_is_away_holds_the_table_up_only_at_their_turn():
    match = match_of("R R", "R R", "R R")
    ann, bo, cy = match.players
    match.world.stop(cy.machine)
    match.wait(2500)
    assert (match.world.room.stage, match.world.room.away) == (Stage.PLAYING, [2])
    assert "away" in bo.screen
    for player in ann, bo:
        player.press("a")
        match.wait(300)
    assert "Waiting for Cy" in ann.screen
    assert (match.world.room.stage, len(match.steps)) == (Stage.PAUSED, 2)
    match.world.carry_on(cy.machine)
    match.wait(5000)
    assert "Your turn" in cy.screen


def test_an_offered_seat_goes_to_a_newcomer_and_then_no_longer_to_its_old_token():
    match = Match(dealt("race"))
    world = match.world
    world.after_step = lambda machine: None
    world.stop(match.guest.machine)
    match.wait(2500)
    match.host.press("o")
    assert "The next to join gets Bo's seat" in match.host.screen
    newcomer = Player(world, world.add_guest("Cy", None, LinkModel(0)))
    match.wait(3500)
    assert (newcomer.replica.seat, newcomer.tops, world.endpoint.status().offered) == (1, ["7H", "KC"], ())
    world.carry_on(match.guest.machine)
    with pytest.raises(Problem, match="no_seat"):
        match.wait(3000)


def test_a_key_steps_through_the_hosts_addresses():
    match = Match(dealt("race"), start=False)
    match.world.stop(match.guest.machine)
    match.wait(2500)
    for address in "192.168.1.5", "172.17.0.1", "192.168.1.5":
        assert f"http://{address}:7748" in text_of(match.host.canvas(invitations=INVITATIONS))
        match.host.press("n")
        match.wait(100)
