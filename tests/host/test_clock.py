"""Nobody holds the others up."""

import pytest

from sim import faults
from spitnet.games.mudpig.game import MUD_PIG
from spitnet.games.registry import GAMES
from spitnet.games.spit.lessons import position
from spitnet.player.keymap import ENTER, ESCAPE, SPACE
from spitnet.protocol.record import events, read_record
from spitnet.rules.room import Stage
from tests.host.room import Roomful

# Only Bo, in the second seat, has a move: a run of four. A gap lets him shift a card back and forth.
ONLY_BO = position("KS, KD,,,", "7H, JC", "6D, 5D, 4D, 3D, 9S")
ONLY_BO_WITH_A_GAP = position("KS, KD,,,", "7H, 2C", "6D, 9S,,,")
PIG_FOR_THREE = MUD_PIG.opening({"players": 3, "mode": "full"})


def playing(*names, opening=ONLY_BO, **options):
    """The match began a moment ago."""
    room = Roomful(*names, opening=opening, **options)
    for name in room.machines:
        room[name].press(SPACE)
    room.wait(0.1)
    assert room.world.room.is_in_match
    return room


def lasts(room, seconds):
    """The match is on until then, and no longer."""
    match = room.world.match
    room.wait(seconds - 0.5)
    assert match.id not in room.world.table.gathering.results
    room.wait(1)
    assert match.id in room.world.table.gathering.results


def cut(room, name, seconds=1000):
    """It is noticed at once."""
    faults.reset(room.world, room.machines[name], 0)
    faults.cut(room.world, room.machines[name], round(seconds * 10**6))


def test_whoever_has_the_only_move_is_counted_down_on_every_screen_then_forfeits_and_sits_out():
    room = playing("Bo", "Cy")
    room.wait(9.5)
    assert "Waiting for" not in room["Cy"].screen
    room.wait(1)
    assert "play on within 10 s, or forfeit" in room["Bo"].screen
    assert all("Waiting for Bo: 10 s to go" in room[name].screen for name in ("Ann", "Cy"))
    lasts(room, 9.4)
    assert all(words in room["Cy"].screen for words in ("Ann wins", "Bo ran out of time"))
    assert {"event": "resign", "seat": 1, "timed_out": True} in events(
        read_record(room.machines["Bo"].record, GAMES, "")
    )
    room.wait(9)
    assert (room.seated, room.line, room.standings()["Bo"]) == (["Ann", "Cy"], [], (0, 1, 0))
    assert "sitting out. Press w to play" in room["Bo"].screen
    room.press("Bo", "w")
    assert (room.line, "sitting out" in room["Bo"].screen) == (["Bo"], False)


def test_two_friends_take_as_long_as_they_like_until_somebody_is_waiting():
    room = playing("Bo")
    room.arrive("Cy", "watch")
    room.wait(300)
    room["Cy"].press("w")
    lasts(room, 20)


def test_a_useful_move_restarts_the_clock_and_ends_the_countdown():
    room = playing("Bo", "Cy")
    for key in "asd":
        room.wait(19)
        room["Bo"].press(key)
    room.wait(0.2)
    assert "Waiting for Bo" not in room["Cy"].screen
    lasts(room, 19.8)


@pytest.mark.parametrize("keys", ["xc", "gg"], ids=["useless shifts", "fumbles"])
def test_anything_else_buys_nothing(keys):
    room = playing("Bo", "Cy", opening=ONLY_BO_WITH_A_GAP)
    for key in keys:
        room.wait(6)
        room["Bo"].press(key)
    lasts(room, 8)
    assert len([step for step in read_record(bytes(room.world.journal), GAMES, "").steps if step.action]) == 2


def test_a_match_that_waits_on_all_alike_is_void():
    room = playing("Bo", "Cy", opening=position("8S, KD,,,", "7H, JC", "6D, 2D,,,"))
    room.wait(15)
    assert "or the match is void" in room["Cy"].screen
    lasts(room, 4.9)
    assert (room.seated, set(room.standings().values())) == (["Cy", ""], {(0, 0, 0)})
    assert "The last match was void" in room["Cy"].screen


def test_the_computer_is_never_waited_on():
    room = playing("Bo", opening=position("8S, KD,,,", "7H, JC", "KS, KC,,,"), bots=[1])
    lasts(room, 19.9)
    assert room.standings()["Ann"] == (0, 1, 0)


@pytest.mark.parametrize("stop", [lambda room: room["Bo"].press(ESCAPE), lambda room: cut(room, "Bo")])
def test_a_pause_or_an_absence_has_twenty_seconds_of_its_own(stop):
    room = playing("Bo", "Cy")
    room.wait(15)
    stop(room)
    lasts(room, 20)
    assert room.standings()["Ann"] == (1, 0, 1)


def test_one_players_pauses_and_absences_share_forty_seconds_and_do_not_restart_the_clock():
    room = playing("Bo", "Cy")
    room["Bo"].press(ESCAPE)
    room.wait(17)
    room["Bo"].press(ESCAPE)
    room.wait(4)
    cut(room, "Bo", 15.9)
    room.wait(20)
    assert room.world.room.stage is Stage.PLAYING
    room["Bo"].press(ESCAPE)
    lasts(room, 7)

    room = playing("Bo", "Cy")
    room.wait(12)
    room["Bo"].press(ESCAPE)
    room.wait(5)
    room["Bo"].press(ESCAPE)
    lasts(room, 3 + 8)


def test_even_the_shortest_pause_costs_its_countdown():
    room = playing("Bo", "Cy")
    for _ in range(13):
        room.press("Bo", ESCAPE, ESCAPE)
    room["Bo"].press(ESCAPE)
    lasts(room, 1)


def test_with_more_than_two_the_computer_takes_the_seat():
    room = playing("Bo", "Cy", "Dee", game=MUD_PIG, opening=PIG_FOR_THREE)
    room.wait(2)
    idler = room.seated[turn := room.world.room.state.turn]
    room.wait(19.5)
    assert (room.world.room.is_in_match, room.seated[turn], room.line) == (True, "Computer", ["Dee"])
    room.play_out()
    assert room.standings()[idler] == (0, 1, 0)


def test_no_clock_runs_while_the_host_pauses_and_then_the_absent_have_a_minute():
    room = playing("Bo", "Cy")
    cut(room, "Bo")
    room.manage("Pause everybody")
    room.press("Cy", ESCAPE, ESCAPE)
    room.wait(100)
    assert "The host has paused the table" in room["Cy"].screen
    room.manage("Let everybody go on")
    lasts(room, 60 - 1.5)


def test_no_player_can_undo_the_hosts_pause_which_outlasts_resume():
    room = playing("Bo", "Cy")
    room.manage("Pause everybody")
    room.kill_host()
    room.press("Bo", ESCAPE)
    room.wait(30)
    assert room.world.room.stage is Stage.PAUSED
    room.manage("Let everybody go on")
    lasts(room, 3 + 20 - 1.5)


def test_nor_does_one_run_at_the_hosts_own_pause():
    room = playing("Bo", "Cy")
    room["Ann"].press(ESCAPE)
    room.wait(100)
    assert room.world.room.stage is Stage.PAUSED


@pytest.mark.parametrize("fault", [faults.sleep, faults.kill])
def test_after_the_host_was_down_or_asleep_everybody_has_a_minute(fault):
    room = playing("Bo", "Cy")
    room.world.stop(room.machines["Bo"])
    fault(room.world, room.world.host, 100 * 10**6)
    room.wait(100 + 59)
    assert room.world.room.is_in_match
    room.wait(5)
    assert room.standings()["Ann"] == (1, 0, 1)


def test_nor_while_most_guests_are_away():
    room = playing("Bo", "Cy", "Dee", "Eve")
    for name, seconds in ("Bo", 1000), ("Cy", 200), ("Dee", 1000):
        cut(room, name, seconds)
    lasts(room, 200 + 60.3)


def test_but_onlookers_and_sleepers_who_went_one_by_one_are_no_outage():
    room = playing("Bo", "Cy", "Dee", "Eve", "Fay")
    for name in "TV", "Radio", "Cat":
        room.arrive(name, "watch")
    for key, names in ("a", ["Dee"]), ("s", ["Eve"]), ("d", ["Fay", "TV", "Radio", "Cat"]):
        room.wait(11)
        room["Bo"].press(key)
        for name in names:
            cut(room, name)
    lasts(room, 20)


def test_nor_are_two_closed_tabs_while_the_onlookers_are_still_here():
    room = playing("Bo", "Cy", "Dee")
    for name in "TV", "Radio":
        room.arrive(name, "watch")
    room["Bo"].press("a")
    for name in "Bo", "Dee":
        cut(room, name)
    lasts(room, 20)


def test_the_host_voids_a_match_only_when_sure_and_everybody_keeps_their_place():
    room = playing("Bo", "Cy")
    assert "Press Enter again" in room.manage("Void")
    assert room.world.room.is_in_match
    room.manage("Void", [ENTER, ENTER])
    assert (room.world.room.stage, room.seated, room.line) == (Stage.LOBBY, ["Ann", "Bo"], ["Cy"])
    assert set(room.standings().values()) == {(0, 0, 0)}
    assert room.machines["Ann"].record is not None
