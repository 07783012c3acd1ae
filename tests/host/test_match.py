"""Whatever goes wrong in one match, or with one guest, stays there."""

import pytest
from msgspec.structs import replace

from sim.parties import party_of
from sim.trials import play_out, steady_inputs
from sim.world import World
from spitnet.games.racing.state import Fumble
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.host.match import PROPOSALS_AT_ONCE, PROPOSALS_PER_SECOND
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.protocol.messages import Place
from spitnet.protocol.record import read_record
from spitnet.protocol.writes import Append
from spitnet.rules.room import Move, Player, Stage
from tests.host.room import Roomful
from tests.support import Match, dealt


def test_a_flood_of_fumbles_is_ignored_and_holds_up_no_move_of_the_opponent():
    match = Match(dealt("race"), one_way_ms=5)
    (seat,) = match.guest.machine.peer.players.own
    for _ in range(20):
        for _ in range(400):
            seat.propose(match.guest.machine.now(), Move(Fumble()))
            seat.replica.pending.clear()
        match.guest.press()
        match.wait(100)
    assert PROPOSALS_AT_ONCE < len(match.steps) <= PROPOSALS_AT_ONCE + 2 * PROPOSALS_PER_SECOND
    match.host.press("a")
    match.wait(30)
    assert (match.verdicts[-1], match.world.room.stage) == ((0, "8S", None), Stage.PLAYING)


def test_the_quickest_real_play_is_never_ignored():
    world = World(SPIT, SPIT.opening({}), seed=0, own=[5], guests=[5], inputs=steady_inputs(1000))
    assert play_out(world).failure is None
    assert (
        sum(step.seat == 1 for step in read_record(bytes(world.journal), GAMES, "").steps) > PROPOSALS_AT_ONCE
    )
    assert world.guests[0].peer.players.own[0].replica.pending == {}


def test_toggling_a_place_neither_fills_the_log_nor_moves_anybody_else(monkeypatch):
    monkeypatch.setattr("spitnet.host.table.SPARE_ENTRIES", 20)
    room = Roomful("Bo", "Cy", "Dee")
    room.start()
    guest, rosters = room.machines["Cy"], []
    room.world.tap = lambda receiver, data: rosters.extend(
        [data] * (receiver is room.machines["Dee"] and b"roster" in data)
    )
    for number in range(15_000):
        guest.peer.endpoint.request(guest.now(), Place(bool(number % 2)))
        if number % 300 == 0:
            room["Cy"].press()
            room.wait(0.1)
    assert len(room.world.log) < 40
    assert 0 < len(rosters) < 40
    room.kill_host()
    assert (room.seated, room.line[0]) == (["Ann", "Bo"], "Dee")


@pytest.mark.parametrize("fault", ["a bug", "an endless record"])
def test_a_fault_inside_one_match_ends_that_match_alone(monkeypatch, fault):
    world = party_of(0, [3] * 4, minutes=5)
    world.run(10**7)
    spoiled, sound = world.table.matches.values()
    if fault == "a bug":
        monkeypatch.setattr(spoiled.arbiter, "_judge", lambda *_: 1 / 0)
    else:
        spoiled._recorder._data += bytes(2**23)
    results = world.table.gathering.results
    world.run(10**9, lambda: sound.id in results)
    assert (results[spoiled.id].winner, results[sound.id].winner in results[sound.id].names) == (None, True)
    assert world.host.warnings[-1].key == ("match.failed" if fault == "a bug" else "record.endless")


def test_a_stand_in_keeps_the_seats_score_and_gives_way_to_whoever_comes_back():
    room = Roomful("Bo")
    room.start()
    room.resign("Ann")
    room.start()
    match, now = room.world.match, room.world.host.now()
    match.hand_over(now, 1, Player("Computer", level=2))
    assert (match.room.players[1], match.arbiter.local) == (Player("Computer", level=2, wins=1), {0, 1})
    match.arrive(now, 1, "Bo", 4)
    assert (match.room.players[1], match.arbiter.local) == (Player("Bo", level=4, wins=1), {0})


def test_a_resignation_voids_what_is_in_flight_and_comes_too_late_once_somebody_has_won():
    room = Roomful("Bo")
    room.start()
    match, now, epoch = room.world.match, room.world.host.now(), room.world.room.epoch
    won = replace(match.room, state=SPIT.conceded(match.room.state, 1))
    playing, match.arbiter.state = match.room, won
    match.resign(now, 1, Player("Computer"))
    assert (match.room, match.record.resigned) == (won, {})
    match.arbiter.state = playing
    match.resign(now, 1, Player("Computer"))
    assert (match.room.stage, match.room.epoch) == (Stage.OVER, epoch + 1)


def test_a_countdown_is_sent_with_its_time_and_only_steps_of_the_games_own_are_synced():
    room, appended = Roomful("Bo", opening=dealt("race")), []
    write = room.world.write
    room.world.write = lambda machine, writes: (appended.extend(writes), write(machine, writes))
    room["Ann"].press(SPACE)
    room["Bo"].press(SPACE)
    room.wait(1)
    counting_us = room["Bo"].replica.due_at - room.machines["Bo"].now()
    room.wait(3)
    room.press("Ann", "a", ESCAPE, ESCAPE)
    resuming_us = room["Bo"].replica.due_at - room.machines["Bo"].now()
    assert (counting_us, resuming_us) == (
        2_040_000,
        2_920_000,
    )  # the second Esc waits 0.2 s, in case it is held
    assert [each.is_milestone for each in appended if isinstance(each, Append)] == [False, True, True, False]


def test_a_newcomer_in_a_seat_is_shown_under_the_name_that_is_given():
    match = Roomful("Bo").world.match
    match.arrive(0, 1, "Cy", None)
    assert match.room.players[1].name == "Cy"
