"""A result is owed until it has arrived, whatever the table does meanwhile."""

import os
import threading

import pytest

from sim import faults
from sim.links import LinkModel
from sim.trials import play_out
from sim.world import World
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.player.view_model import Overlay
from spitnet.protocol import messages
from spitnet.rules.room import Stage
from spitnet.store import owed, records, statistics
from tests.faults.evening import GUEST, HOST, Evening
from tests.faults.machines import DiskWorld
from tests.host.room import Roomful
from tests.support import Match, dealt, decoded


def played_until(step, folder):
    evening = Evening(folder, "spit")
    next(name for name in evening.steps() if name == step)
    return evening


@pytest.fixture
def missed(tmp_path):
    """The link went silent at the winning card, and stays so for ten seconds."""
    evening = played_until("winning card", tmp_path)
    evening.wait(600)
    faults.cut(evening.world, None, 10_000_000)
    evening.wait(3500)
    assert (evening.stage(HOST), evening.stage(GUEST)) == (Stage.OVER, Stage.PLAYING)
    assert "Bo, who hasn't got the result yet" in evening[HOST].screen
    return evening


def assert_the_guest_gets_it(evening):
    evening.wait(10_000)
    host, guest, *_ = evening.world.homes
    assert records.kept(guest)[-1].read_bytes() == records.kept(host)[-1].read_bytes()
    assert statistics.summary(guest, GAMES)["players"][0]["losses"] == 1
    assert evening[HOST].machine.peer.endpoint.status().missing_result == ()


@pytest.mark.parametrize("resume", [True, False], ids=["resume", "a new table"])
def test_a_host_that_quits_is_warned_and_delivers_it_next_time(missed, resume):
    missed[HOST].press("q")
    assert "Bo hasn't got the result yet" in missed[HOST].screen
    missed[HOST].press("y")
    assert missed[HOST].has_quit
    missed.world.quit(missed.world.host)
    missed.world.restart(missed.world.host, resume)
    assert_the_guest_gets_it(missed)
    assert (
        "Ann wins" in missed[GUEST].screen
        if resume
        else missed[GUEST].machine.warnings[-1].key == "result.missed"
    )
    assert owed.load(missed.world.homes[HOST]) == {}


@pytest.mark.parametrize("is_restarted", [False, True])
def test_it_is_delivered_after_a_new_lobby_and_the_guest_is_in_that(missed, is_restarted):
    missed[HOST].press(SPACE)
    assert missed.stage(HOST) is Stage.LOBBY
    if is_restarted:
        faults.kill(missed.world, missed[GUEST].machine, 1)
    assert_the_guest_gets_it(missed)
    assert missed[GUEST].machine.warnings[-1].key == "result.missed"
    assert (missed.stage(GUEST), missed.world.room.absent) == (Stage.LOBBY, [])


def test_it_is_delivered_during_somebody_elses_match_which_it_does_not_disturb():
    match = Match(dealt("match-point"))
    world, bo = match.world, match.guest
    world.after_step = lambda machine: None
    match.host.press("a")
    match.wait(600)
    faults.cut(world, None, 15_000_000)
    match.wait(3500)
    record = world.host.record
    match.host.press(SPACE)
    world.add_guest("Cy", 1, LinkModel(20))
    match.wait(1000)
    match.host.press(SPACE)
    match.wait(5000)
    before = world.room
    match.wait(10_000)
    assert (bo.machine.record, world.room, before.stage) == (record, before, Stage.PLAYING)


@pytest.mark.parametrize("is_host_killed", [False, True])
def test_it_is_delivered_in_a_rematch_and_the_guest_is_back_in_its_seat(tmp_path, is_host_killed):
    evening = played_until("result", tmp_path)
    evening[HOST].press(SPACE)
    evening.until(lambda: evening.stage(GUEST) is Stage.OVER)
    evening[GUEST].press(SPACE)
    evening.until(lambda: evening.world.room.stage is Stage.PLAYING)
    assert evening[GUEST].machine.record is None
    faults.cut(evening.world, None, 3_000_000)
    if is_host_killed:
        faults.kill(evening.world, evening.world.host, 1000)
    assert_the_guest_gets_it(evening)
    assert (evening.stage(GUEST), evening[GUEST].replica.shown.players[HOST].wins) == (Stage.PLAYING, 1)


def test_a_match_that_the_computer_finished_for_a_guest_is_still_delivered():
    match = Match(dealt("match-point"))
    faults.cut(match.world, None, 20_000_000)
    match.wait(2500)
    match.host.press("c")
    match.wait(3100)
    match.host.press("a")
    match.wait(1000)
    record = match.world.host.record
    match.host.press(SPACE)
    match.wait(16_000)
    assert (match.guest.machine.record, match.world.room.absent) == (record, [])


@pytest.mark.parametrize("keys", [["q"], [ESCAPE, "y"]])
@pytest.mark.parametrize("seat", [HOST, GUEST])
def test_quitting_at_once_waits_for_the_record_and_no_longer(seat, keys):
    match = Match(dealt("match-point"), one_way_ms=300)
    quitter, guest = match.players[seat], match.guest.machine
    match.host.press("a")
    match.world.run(10**9, lambda: quitter.replica.confirmed.stage is Stage.OVER)
    match.wait(150)
    quitter.press(*keys)
    assert (quitter.router.overlay, quitter.has_quit, guest.record) == (Overlay.LEAVING, False, None)
    match.wait(1300)
    quitter.router.update_overlay()
    assert (quitter.has_quit, guest.record) == (True, match.world.journal)


@pytest.mark.parametrize("bytes_per_second", [3000, 7000])
def test_a_record_crosses_a_thin_link_without_a_cut(bytes_per_second):
    world = World(SPIT, SPIT.opening({}), seed=2, own=[4], guests=[4], link_model=LinkModel(20))
    world.run(10**10, lambda: world.host.record)
    world.guests[0].route.link_model = LinkModel(20, bytes_per_second=bytes_per_second)
    links, began = list(world.connections), world.now
    assert play_out(world).failure is None
    assert list(world.connections) == links
    assert len(world.journal) > 30_000
    assert world.now - began < 1.3e6 * len(world.journal) / bytes_per_second


def test_a_download_carries_on_from_where_it_was_cut():
    world = World(SPIT, SPIT.opening({}), seed=1, own=[4], guests=[4], link_model=LinkModel(100))
    world.run(10**10, lambda: world.host.record)
    offsets = []

    def tap(receiver, data):
        for part in filter(None, decoded(data, {"part": messages.Part})):
            offsets.append(part.offset)
            world.at(world.now + 1, lambda: faults.reset(world, None, 0))

    world.tap = tap
    world.run(world.now + 10**8, lambda: world.endpoint.status().winner)
    assert offsets == list(range(0, len(world.journal), 2048))
    assert world.guests[0].record == world.journal


def test_guests_who_never_acknowledge_cost_no_thread_and_are_not_named_and_are_forgotten_in_time(tmp_path):
    room = Roomful(world=DiskWorld(tmp_path, SPIT, dealt("match-point"), seed=0, guests=[]))
    world, home, threads = room.world, room.world.homes[0], []
    for number in range(6):
        room.arrive(name := f"Gone {number}")
        room.start()
        room["Ann"].press("a")
        room.wait(0.2)
        world.quit(room.machines.pop(name))
        room.wait(0.3)
        if world.room.is_in_match:
            room.press("Ann", "c")
        room.wait(5)
        room.press("Ann", SPACE)
        threads.append(threading.active_count())
    assert (len(owed.load(home)), len(list(home.glob("unfinished/*.table"))), threads[-1]) == (
        6,
        1,
        threads[0],
    )
    world.quit(world.host)
    world.restart(world.host, resume=False)
    heard = []
    world.tap = lambda receiver, data: heard.append(data)
    room.arrive("Cy")
    assert b"Gone" not in b"".join(heard)
    for path in home.glob("owed/*"):
        os.utime(path, (0, 0))
    assert (owed.load(home), list(home.glob("owed/*")), len(records.kept(home))) == ({}, [], 6)


def test_a_late_result_does_not_put_its_match_before_the_live_one(missed):
    world = missed.world
    missed[HOST].press(SPACE)
    world.add_guest("Cy", 1, LinkModel(20))
    missed.wait(1000)
    missed[HOST].press(SPACE)
    assert_the_guest_gets_it(missed)
    live = world.match.id
    faults.kill(world, world.host, 1000)
    missed.wait(2)
    assert (world.match.id, world.room.is_in_match) == (live, True)
