"""The order of things in the real loop, and the time that each is given."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from spitnet.app import console as console_module
from spitnet.app import session as session_module
from spitnet.app.console import Console
from spitnet.app.preferences import Preferences
from spitnet.app.session import Session
from spitnet.app.storage import Storage
from spitnet.games.spit.lessons import position
from spitnet.player.keymap import Keymap
from spitnet.protocol.endpoint import LinkHealth
from spitnet.rules.room import Ready, Stage
from spitnet.terminal.keys import KeyDecoder, Signal
from tests.support import host_for, text_of


class Time:
    """Both of the machine's clocks."""

    def __init__(self):
        self.now, self.slept_s = 0, 0

    def time(self):
        return self.now / 1e6 + self.slept_s


@pytest.fixture
def time(monkeypatch):
    time = Time()
    for module in console_module, session_module:
        monkeypatch.setattr(module, "clock", lambda: time.now)
    monkeypatch.setattr(session_module, "time", time)
    return time


@pytest.fixture
async def session(tmp_path, time):
    opening = position("8S, 2D,,,", "7H, KS", "6D, 4D,,,")
    host = host_for(opening, ["Ann", "Bo"])
    session = Session(Console(Preferences({}), None), host, Storage(tmp_path))
    session.peer.players.keymap = Keymap()
    session.step()
    for seat in session.peer.players.seats.values():
        seat.propose(0, Ready())
    session.step()
    return session


async def test_a_key_is_stamped_when_it_was_read_not_when_it_is_handled(session, time):
    session.console.post_inputs([(400_000, "j")])
    session.console.post_inputs([(430_000, "a")])
    time.now = 900_000
    await session.listen(None)
    session.step()
    verdict = session.peer.players.shown(0).replica.race.verdict
    assert (verdict.seat, verdict.stamp, verdict.margin_us) == (0, 430_000, 30_000)


async def test_a_move_is_journalled_before_anybody_is_shown_it_and_the_disks_time_is_left_out(session, time):
    other, seen = session.peer.players.shown(1).replica, []

    def slow_write(writes):
        seen.append((len(writes), other.confirmed.state.sides[0].top))
        time.now += 5000

    session.storage.write = slow_write
    session.router.press(0, "a")
    session.step()
    assert seen[0][0] > 0
    assert (seen[0][1], other.confirmed.state.sides[0].top) == ("7H", "8S")
    assert other.clock.read(time.now) == time.now == 5000


async def test_the_earlier_byte_of_one_read_wins_in_hot_seat(session, time):
    time.now = 400_000
    session.console.post_inputs(KeyDecoder().decode(time.now, b"ja"))
    await session.listen(None)
    session.step()
    verdict = session.peer.players.shown(0).replica.race.verdict
    assert (verdict.rival, verdict.margin_us) == (1, 1)


@pytest.mark.parametrize("clock_runs_on", [False, True], ids=["as on Linux", "as on Windows"])
@pytest.mark.parametrize(("slept_s", "stage"), [(1, Stage.PLAYING), (60, Stage.RESUMING)])
async def test_waking_from_sleep_starts_a_countdown(session, time, slept_s, stage, clock_runs_on):
    time.now, time.slept_s = (slept_s * 10**6, 0) if clock_runs_on else (0, slept_s)
    session.step()
    assert session.router.view_model().room.stage is stage


def test_the_clock_ticks_finely_even_where_the_monotonic_one_does_not(monkeypatch):
    monkeypatch.setattr("time.monotonic_ns", lambda: 0)
    assert len({console_module.clock() for _ in range(20_000)}) > 100


async def test_a_frame_is_made_again_only_if_its_model_its_time_or_the_window_has_changed(time):
    terminal = SimpleNamespace(size=lambda: (80, 24), show=lambda *_: None, invalidate=lambda: None)
    console, made = Console(Preferences({}), terminal), []

    def draw(of):
        console.draw(lambda canvas: made.append(canvas.is_before(500)), of)
        return len(made)

    assert [draw("a"), draw("a"), draw("b"), draw(None), draw("b")] == [1, 1, 2, 3, 4]
    time.now = 500
    assert [draw("b"), draw("b")] == [5, 5]
    console.post(Signal("resize"))
    list(await console.wait(None))
    assert draw("b") == 6


async def test_pings_draw_no_frame_and_their_absence_draws_one_on_time(session, time, monkeypatch):
    frames, endpoint = [], session.peer.endpoint
    terminal = SimpleNamespace(size=lambda: (80, 24), show=lambda canvas, *_: frames.append(canvas))
    session.console = Console(Preferences({}), terminal)
    status = endpoint.status()

    def hear(at, round_trip_us):
        time.now, health = at, LinkHealth("Bo", at, round_trip_us)
        monkeypatch.setattr(endpoint, "status", lambda: replace(status, health=health))
        session.step()

    hear(100_000, 20_100)
    hear(500_000, 20_100)
    assert len(frames) == 1
    assert "20 ms" in text_of(frames[-1])
    hear(900_000, 31_000)
    assert "31 ms" in text_of(frames[-1])
    time.now = session.deadline()
    assert time.now == 1_600_000
    session.step()
    assert "no signal from Bo" in text_of(frames[-1])
    assert session.deadline() != time.now
