import sys
import threading
from contextlib import contextmanager
from queue import Queue
from types import SimpleNamespace

import trio

from spitnet.app import awake
from spitnet.app.awake import LINGER_S, LOOK_EVERY_S, keep_awake
from spitnet.app.console import tasks


async def test_the_machine_is_held_awake_from_the_first_guest_until_well_after_the_last(
    monkeypatch, autojump_clock
):
    told, guests = Queue(), []

    @contextmanager
    def running(on_fail):
        told.put("held")
        yield SimpleNamespace(active_method="a fake")
        told.put("released")

    monkeypatch.setattr("wakepy.keep.running", running)
    async with tasks() as nursery:
        nursery.start_soon(keep_awake, lambda: bool(guests))
        await trio.sleep(LINGER_S)
        assert told.empty()
        guests.append("Bo")
        await trio.sleep(3 * LINGER_S)
        assert told.get(timeout=30) == "held"
        guests.clear()
        await trio.sleep(LINGER_S - 2 * LOOK_EVERY_S)
        assert told.empty()
        await trio.sleep(3 * LOOK_EVERY_S)
        assert told.get(timeout=30) == "released"
        guests.append("Cy")
        await trio.sleep(2 * LOOK_EVERY_S)
        assert told.get(timeout=30) == "held"
    assert told.get(timeout=30) == "released"


def test_a_system_that_cannot_be_held_awake_says_nothing_on_the_terminal(monkeypatch, capfd, recwarn):
    (release := threading.Event()).set()
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    awake._hold(release)
    monkeypatch.setitem(sys.modules, "wakepy", None)
    awake._hold(release)
    assert (*capfd.readouterr(), recwarn.list) == ("", "", [])
