"""Onlookers, the line and the standings."""

import pytest
from msgspec.structs import replace

from sim import faults
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.racing.deals import parse_deal
from spitnet.games.spit.game import SPIT
from spitnet.host.board import board
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.protocol import messages as m
from spitnet.protocol import wire
from spitnet.rules.room import Stage
from spitnet.text.problem import Problem
from tests.host.room import Roomful
from tests.support import DEALS, dealt


def test_the_winner_stays_on_and_the_loser_goes_to_the_back():
    room = Roomful("Bo", "Cy", "Dee")
    assert "You are no. 2 in line" in room["Dee"].screen
    room.start()
    room.press("Ann", "a")
    room.wait(2)
    assert "Ann wins" in room["Dee"].screen
    assert "Winner stays on. Cy is up in" in room["Bo"].screen
    room.wait(8)
    assert (room.seated, room.line) == (["Ann", "Cy"], ["Dee", "Bo"])
    assert room.machines["Bo"].record == room.machines["Ann"].record
    assert room.machines["Cy"].record is room.machines["Dee"].record is None
    room.start()
    room.resign("Ann")
    room.press("Cy", SPACE)
    assert (room.seated, room.line) == (["Dee", "Cy"], ["Bo", "Ann"])
    assert room.standings("Bo") == {"Ann": (1, 1, 0), "Bo": (0, 1, 0), "Cy": (1, 0, 1), "Dee": (0, 0, 0)}
    assert room["Ann"].router.view_model().me.standing.best_reaction_ms > 0


def test_whoever_is_not_ready_in_time_is_passed_over():
    room = Roomful("Bo", "Cy")
    room.start()
    room.resign("Bo")
    room.press("Ann", SPACE)
    assert "Get ready within 20 s, or Bo takes the seat" in room["Cy"].screen
    room.wait(19)
    assert room.seated == ["Ann", "Cy"]
    room.wait(1)
    assert (room.seated, room.line) == (["Ann", "Bo"], ["Cy"])
    assert room.world.room.players[0].ready


def test_with_only_onlookers_it_is_a_rematch():
    room = Roomful("Bo")
    room.arrive("Cy", "watch")
    room.start()
    room.resign("Bo")
    room.wait(60)
    assert "Bo resigned" in room["Cy"].screen
    assert len(room["Cy"].router.view_model().status.figures.by_seat) == 2
    room.start()
    assert [player.wins for player in room.world.room.players] == [1, 0]
    room.press("Cy", "w")
    assert room.line == ["Cy"]


@pytest.mark.parametrize(("asleep_s", "line"), [(590, ["Cy", "Dee"]), (610, ["Dee", "Cy"])])
def test_a_sleeping_phone_keeps_its_place_for_ten_minutes(asleep_s, line):
    room = Roomful("Bo", "Cy", "Dee")
    room.start()
    room.press("Ann", ESCAPE)
    faults.cut(room.world, room.machines["Cy"], asleep_s * 10**6)
    room.wait(asleep_s + 12)
    assert room.line == line


def test_the_line_passes_by_somebody_who_is_asleep():
    room = Roomful("Bo", "Cy", "Dee")
    faults.cut(room.world, room.machines["Cy"], 60 * 10**6)
    room.start()
    room.resign("Bo")
    room.wait(9)
    assert (room.seated, room.line) == (["Ann", "Dee"], ["Cy", "Bo"])


def test_onlookers_see_the_margin_and_never_disturb_the_match():
    room = Roomful("Bo", "Cy", opening=dealt("race"))
    room.start()
    epoch = room.world.room.epoch
    room.arrive("Dee", "watch")
    faults.cut(room.world, room.machines["Cy"], 10**7)
    room.press("Dee", "a", SPACE)
    room.wait(3)
    room["Bo"].press("a")
    room.wait(0.03)
    room["Ann"].press("a")
    room.wait(0.3)
    assert "Bo was 50 ms quicker" in room["Dee"].screen
    assert board(room.world.host.now(), room.world.table).matches[0].race == (1, 50)
    room.world.quit(room.machines["Dee"])
    room.wait(1)
    assert (room.world.room.epoch, room.world.room.stage) == (epoch, Stage.PLAYING)
    assert "link 40 ms" in room["Ann"].screen


def test_the_board_gives_no_margin_to_a_race_that_a_stalled_link_lost():
    room = Roomful("Bo", opening=dealt("race"))
    room.start()
    faults.stall(room.world, room.machines["Bo"], 1_200_000)
    room["Bo"].press("a")
    room["Ann"].press("a")
    room.wait(1.4)
    verdict = room.world.match.latest.verdict
    assert (verdict.rival, board(room.world.host.now(), room.world.table).matches[0].race) == (0, None)


def test_no_hidden_card_or_record_is_sent_to_an_onlooker_or_shown_to_a_watching_host():
    room = Roomful("Bo", "Cy", game=MUD_PIG, opening=MUD_PIG.opening({"hands": 1}), is_watching=True)
    room.arrive("Dee", "watch")
    frames, heard = wire.FrameReader(2**20), []
    room.world.tap = lambda to, data: heard.extend(frames.feed(data) if to is room.machines["Dee"] else ())
    room.start()
    assert room["Ann"].screen.split("\n")[1:23] == room["Dee"].screen.split("\n")[1:23]
    room.play_out()
    messages = [wire.unpack(body, wire.from_host(MUD_PIG)) for body in heard]
    holdings = [held for each in messages if hasattr(each, "view") for held in each.view.state.holdings]
    assert {card for held in holdings for card in (*held.hand, *held.deck, *held.gone)} == {"?", None}
    assert not any(isinstance(each, m.Offer | m.Part) for each in messages)


def test_in_mud_pig_the_last_placed_make_room():
    room = Roomful(
        "Bo", "Cy", "Dee", "Eve", game=MUD_PIG, opening=MUD_PIG.opening({"players": 4, "hands": 3})
    )
    room.start()
    room.play_out()
    before, last = room.seated, MUD_PIG.last_placed(room.world.room.state)[0]
    room.wait(9)
    assert (room.seated[last], room.line) == ("Eve", [before[last]])


@pytest.mark.parametrize(("role", "people", "key"), [("play", 2, "join.full"), ("watch", 32, "join.crowded")])
def test_who_is_refused(role, people, key):
    room = Roomful(*(f"Guest {number}" for number in range(people - 1)))
    with pytest.raises(Problem) as refusal:
        room.arrive("Zed", role)
    assert refusal.value.key == key


def after_a_match(*names):
    """Ann has beaten Bo, and is ready for the next."""
    room = Roomful("Bo", *names)
    room.start()
    room.resign("Bo")
    room.press("Ann", SPACE)
    return room


def test_when_the_next_declines_the_winner_stays_ready_and_the_one_after_has_the_whole_time():
    room = after_a_match("Cy", "Dee")
    room.wait(17)
    room.press("Cy", "w")
    room.wait(19)
    assert (room.seated, room.world.room.players[0].ready) == (["Ann", "Dee"], True)


@pytest.mark.parametrize("is_resumed", [False, True])
def test_a_guest_who_never_gets_ready_at_a_first_lobby_is_passed_over_and_told_why(is_resumed):
    room = Roomful("Bo", "Cy")
    if is_resumed:
        room.kill_host(then_s=0.6)
    room.wait(19)
    assert room.seated == ["Ann", "Bo"]
    room.wait(2)
    assert (room.seated, room.line) == (["Ann", "Cy"], ["Bo"])
    assert "You weren't ready in time, and are now no. 1 in line" in room["Bo"].screen
    room.wait(20)
    assert (room.seated, room["Bo"].router.view_model().me.lapse) == (["Ann", "Bo"], None)


def test_of_two_who_are_late_the_absent_goes_first_and_keeps_the_head_of_the_line():
    room = Roomful("Bo", "Cy", "Dee", "Eve", is_watching=True)
    faults.cut(room.world, room.machines["Bo"], 10**8)
    room.press("Eve", "w")
    room.wait(20)
    assert (room.seated, room.line) == (["Dee", "Cy"], ["Bo"])


def test_of_two_who_are_late_the_last_to_sit_goes_first_and_after_a_match_even_the_host():
    room = Roomful("Bo", "Cy", "Dee", is_watching=True)
    room.wait(20)
    assert (room.seated, room.line) == (["Bo", "Dee"], ["Cy"])
    room = Roomful("Bo", "Cy")
    room.start()
    room.resign("Bo")
    room.wait(9)
    room.press("Cy", SPACE)
    room.wait(19)
    assert (room.seated, room.line) == (["Bo", "Cy"], ["Ann"])


def test_two_who_are_passed_over_together_keep_their_order():
    room = Roomful("Bo", "Cy", is_watching=True)
    room.press("Bo", "w", "w")
    for name in "Dee", "Eve":
        room.arrive(name)
    room.wait(21)
    assert room.line == ["Cy", "Bo"]


def test_with_nobody_waiting_a_winner_keeps_the_result_after_the_loser_has_gone():
    room = Roomful("Bo")
    room.start()
    room.resign("Bo")
    room.world.quit(room.machines["Bo"])
    room.wait(60)
    assert "Ann wins" in room["Ann"].screen


def test_the_losers_just_watch_ends_nobodys_result_and_blocks_no_line():
    room = Roomful("Bo", "Cy", "Dee")
    room.start()
    room.resign("Bo")
    room.press("Bo", "w")
    room.wait(6)
    assert all("Ann wins" in room[name].screen for name in room.machines)
    room.wait(1)
    room.press("Ann", SPACE)
    assert room.seated == ["Ann", "Cy"]
    room.wait(20)
    assert (room.seated, room.line) == (["Ann", "Dee"], ["Cy"])


def test_a_result_that_all_its_players_have_left_gives_way_to_the_lobby():
    room = Roomful("Bo", "Cy", is_watching=True)
    room.start()
    room.resign("Bo")
    for name in "Bo", "Cy":
        room.world.quit(room.machines[name])
    room.wait(7)
    assert (room.world.room.stage, room.world.table.policy.free_seats(room.world.table)) == (Stage.OVER, 2)
    room.wait(1)
    assert room.seated == ["", ""]


def test_a_newcomer_leaves_an_old_result_on_show_for_its_players_to_notice():
    room = Roomful("Bo")
    room.start()
    room.resign("Ann")
    room.wait(60)
    room.arrive("Cy")
    room.press("Ann", SPACE)
    room.wait(6)
    assert room.world.room.stage is Stage.OVER
    room.wait(1)
    assert room.seated == ["Cy", "Bo"]


def test_the_computer_makes_room_first_and_only_after_a_match():
    room = Roomful("Bo", "Cy", game=MUD_PIG, opening=MUD_PIG.opening({"players": 3, "hands": 1}), bots=[3])
    room.start()
    assert room.seated == ["Ann", "Bo", "Computer"]
    room.play_out()
    room.wait(9)
    assert (room.seated, room.world.table.gathering.setup.bots) == (["Ann", "Bo", "Cy"], 0)


def test_onlookers_who_close_their_tabs_leave_room_for_others():
    room = Roomful()
    for number in range(31):
        room.arrive(name := f"Onlooker {number}", "watch")
        room.world.stop(room.machines.pop(name))
    room.wait(3)
    room.arrive("Bo")
    assert room.seated == ["Ann", "Bo"]


def test_a_win_that_the_computer_made_for_a_guest_who_quit_is_nobodys():
    room = Roomful(
        "Bo", opening=SPIT.opening({"deal": parse_deal((DEALS / "match-point.txt").read_text())[::-1]})
    )
    room.start()
    room.world.quit(room.machines.pop("Bo"))
    room.wait(1)
    room.press("Ann", "c")
    room.play_out()
    assert (room.standings(), "Computer wins" in room["Ann"].screen) == ({"Ann": (0, 1, 0)}, True)


def test_somebody_who_resigns_on_the_brink_neither_wins_nor_stays_on():
    opening = MUD_PIG.opening({"players": 3, "hands": 1})
    room = Roomful("Bo", "Cy", "Dee", game=MUD_PIG, opening=opening)
    room.start()
    match, state = room.world.match, room.world.room.state
    hands = [
        replace(held, hand=(held.hand[0], None, None, None), gone=held.gone + held.hand[1:])
        for held in state.holdings
    ]
    match.interrupt(
        room.world.host.now(), state=replace(state, holdings=(state.holdings[0], hands[1], state.holdings[2]))
    )
    room.world.table.has_changed = True
    room.resign("Bo")
    room.play_out()
    assert all(words in room["Cy"].screen for words in ("Computer wins", "Bo resigned"))
    assert room.standings()["Bo"] == (0, 1, 0)
    room.wait(9)
    assert (room.seated, room.line) == (["Ann", "Dee", "Cy"], ["Bo"])


def test_with_a_line_a_moments_cut_in_the_lobby_costs_no_seat():
    room = Roomful("Bo", "Cy")
    faults.cut(room.world, room.machines["Bo"], 5 * 10**6)
    room.wait(4)
    assert room.seated == ["Ann", "Bo"]


def test_after_a_restart_somebody_in_the_lobby_has_a_minute_to_come_back():
    room = Roomful("Bo", "Cy", "Dee")
    room.world.stop(room.machines["Bo"])
    room.kill_host(then_s=55)
    assert room.seated == ["Ann", "Bo"]
    room.wait(10)
    assert room.seated == ["Ann", "Cy"]


def test_the_free_seats_leave_out_the_computers_and_there_are_none_in_a_match():
    room = Roomful(game=MUD_PIG, opening=MUD_PIG.opening({"players": 4}), bots=[1])
    table, counts = room.world.table, []
    for name in "Bo", "Cy":
        counts.append(table.policy.free_seats(table))
        room.arrive(name)
    room.start()
    assert [*counts, table.policy.free_seats(table)] == [2, 1, 0]


def test_a_seat_that_was_given_up_is_not_free_in_the_match_nor_afterwards_if_somebody_waits():
    room = Roomful("Bo", "Cy", game=MUD_PIG, opening=MUD_PIG.opening({"players": 3, "hands": 1}))
    table = room.world.table
    room.start()
    room.resign("Cy")
    room.press("Cy", "w")
    assert (room.line, table.policy.free_seats(table)) == ([], 0)
    room.play_out()
    assert table.policy.free_seats(table) == 1
    room.arrive("Dee")
    assert (room.line, table.policy.free_seats(table)) == (["Dee"], 0)


def test_a_game_of_the_same_size_moves_nobody():
    room = Roomful("Bo", "Cy", is_watching=True)
    room.start()
    room.resign("Bo")
    room.manage("Game")
    assert (room.world.room.stage, room.seated) == (Stage.LOBBY, ["Bo", "Cy"])


def test_a_smaller_game_keeps_the_hosts_seat_and_the_rest_head_the_line():
    room = Roomful("Bo", "Cy", "Dee", game=MUD_PIG, opening=MUD_PIG.opening({"players": 3}), is_watching=True)
    room.press("Dee", "w")
    room.manage("Sit back in")
    room.manage("Game")
    assert (sorted(room.seated), room.line) == (["Ann", "Bo"], ["Cy"])


@pytest.mark.parametrize(
    ("change", "stays_ready"), [("Start with those present", True), ("Mode", False), ("Game", False)]
)
def test_a_change_asks_everybody_again_unless_it_only_lets_those_present_start(change, stays_ready):
    room = Roomful("Bo", game=MUD_PIG, opening=MUD_PIG.opening({"players": 3}))
    room.world.table.apply(0, [replace(room.world.table.gathering.setup, options={"players": 3})])
    room.press("Ann", "x")
    room.press("Bo", SPACE)
    room.manage(change)
    assert room.world.room.players[1].ready is stays_ready
