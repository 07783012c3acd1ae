"""A result is owed until it has arrived, whatever the table does meanwhile."""

import pytest
from msgspec.structs import replace

from sim import faults
from sim.links import LinkModel
from sim.trials import play_out
from sim.world import World
from spitnet.games.registry import GAMES
from spitnet.games.spit.game import SPIT
from spitnet.player.keymap import ESCAPE, SPACE
from spitnet.player.view_model import Overlay
from spitnet.protocol import messages, wire
from spitnet.rules.room import Stage
from spitnet.store import records, statistics, unfinished
from tests.faults.evening import GUEST, HOST, Evening
from tests.support import Match, dealt, decoded, sent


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
    host, guest = evening.world.homes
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
    assert "Ann wins" in missed[GUEST].screen
    missed.world.quit(missed.world.host)
    assert not unfinished.exists(missed.world.homes[HOST])


@pytest.mark.parametrize("is_restarted", [False, True])
def test_it_is_delivered_after_a_new_lobby_and_the_guest_can_join_that(missed, is_restarted):
    missed[HOST].press(SPACE)
    assert missed.stage(HOST) is Stage.LOBBY
    if is_restarted:
        faults.kill(missed.world, missed[GUEST].machine, 1)
    assert_the_guest_gets_it(missed)
    assert all(words in missed[GUEST].screen for words in ("Ann wins", "moved on"))
    assert "left" not in missed[GUEST].screen
    assert missed.world.room.absent == [GUEST]
    missed[GUEST].press(SPACE)
    missed.wait(1000)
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
    assert evening[GUEST].machine.warnings[-1].key == "result.missed"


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


@pytest.mark.parametrize("features", [messages.FEATURES, ()], ids=["today's guest", "one with no features"])
@pytest.mark.parametrize("bytes_per_second", [3000, 7000])
def test_a_record_crosses_a_thin_link_without_a_cut(monkeypatch, bytes_per_second, features):
    monkeypatch.setattr(messages, "FEATURES", features)
    monkeypatch.setattr("spitnet.host.admission.HOST_FEATURES", features)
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
    world.run(world.now + 10**8, lambda: world.table.status().is_result_delivered)
    assert offsets == list(range(0, len(world.journal), 2048))
    assert world.guests[0].record == world.journal


def test_a_first_release_guest_that_has_the_record_is_not_kept_from_its_seat(missed):
    host = missed.world.table
    token, now = host.people.seated()[GUEST].token, missed.world.host.now()
    missed[HOST].press(SPACE)
    host.opened(now, -1, "192.0.2.7")
    host.received(now, -1, wire.frame(replace(messages.Hello(messages.MAGIC, (1,)), token=token)))
    said = b""
    for at in range(now, now + 3_000_000, 400_000):
        host.received(at, -1, wire.frame(messages.Pong(at)))
        host.decide(at)
        said += b"".join(filter(None, sent(host.publish(at), -1)))
    kinds = [type(each).__name__ for each in decoded(said, {**wire.ANSWERS, **wire.host_kinds(SPIT)})]
    assert [kind for kind in kinds if kind != "Ping"] == ["Welcome", "Event", "Refusal"]
