"""Whatever goes wrong in one match, or with one guest, stays there."""

import pytest

from sim.links import LinkModel
from sim.many import InPairs
from sim.trials import play_out, steady_inputs
from sim.world import World
from spitnet.games.racing.state import Fumble
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.host.match import PROPOSALS_AT_ONCE, PROPOSALS_PER_SECOND
from spitnet.protocol.messages import Place
from spitnet.protocol.record import read_record
from spitnet.rules.room import Move, Stage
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
    world = World(SPIT, SPIT.opening({"rounds": 1}), seed=0, own=[3], is_watching=True, policy=InPairs())
    for name in "Bo", "Cy", "Dee", "Eve":
        world.add_guest(name, 3, LinkModel(20))
    world.run(10**7)
    spoiled, sound = world.table.matches.values()
    if fault == "a bug":
        monkeypatch.setattr(spoiled.arbiter, "_judge", lambda *_: 1 / 0)
    else:
        spoiled._recorder._data += bytes(2**23)
    results = world.table.gathering.results
    world.run(10**9, lambda: sound.id in results)
    assert (results[spoiled.id].winner, results[sound.id].winner in ("Dee", "Eve")) == (None, True)
    assert world.host.warnings[-1].key == ("match.failed" if fault == "a bug" else "record.endless")
