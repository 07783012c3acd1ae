"""Real loopback sockets. Failures that would need another machine are faked."""

import errno
import socket
from random import Random
from types import SimpleNamespace

import pytest
import trio

from spitnet.app.console import Console, clock, tasks
from spitnet.app.preferences import Preferences
from spitnet.app.session import Session
from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES, words_in
from spitnet.host.gathering import new_log
from spitnet.host.host import Host
from spitnet.host.policies import policy_of
from spitnet.host.table import Table
from spitnet.player.guest import Guest
from spitnet.player.handshake import Handshake
from spitnet.protocol.log import Setup
from spitnet.protocol.messages import MAGIC, VERSIONS, Hello
from spitnet.store import files
from spitnet.text.problem import Problem
from spitnet.transport import local_network, tcp
from spitnet.transport.address import Address
from spitnet.transport.links import Closed, Links


def session_of(end):
    return Session(Console(Preferences({}), None), end, Storage(files.data_folder()), speed=500)


async def mincer(port, seed, task_status):
    """A proxy that splits and joins what passes through it at random bytes."""
    rng = Random(seed)

    async def pump(source, sink):
        try:
            async for data in source:
                while data:
                    size = rng.choice((1, 2, 3, 5, 50, 400, 5000))
                    await sink.send_all(data[:size])
                    data = data[size:]
                await trio.sleep(rng.choice((0, 0.002)))
            await sink.send_eof()
        except (trio.BrokenResourceError, OSError):
            return

    async def relay(guest):
        async with await trio.open_tcp_stream("127.0.0.1", port) as host, trio.open_nursery() as nursery:
            nursery.start_soon(pump, guest, host)
            nursery.start_soon(pump, host, guest)

    await trio.serve_tcp(relay, 0, host="127.0.0.1", task_status=task_status)


@pytest.mark.parametrize(
    ("name", "options", "guests", "bots"), [("spit", {"rounds": 2}, 1, 0), ("mudpig", {"players": 4}, 2, 1)]
)
async def test_a_whole_match_with_frames_split_and_joined_at_any_byte(name, options, guests, bots):
    log = new_log(Setup(name, options, bots, level=3), ["Ann"])
    host = session_of(
        Host(Table(clock(), GAMES, log, policy_of, rng=Random(1), secrets=Random(1), speed=500, level=3))
    )
    hello = Hello(MAGIC, VERSIONS, "Bo", level=3)
    sessions = [host, *(session_of(Guest(GAMES, "host", Handshake(hello))) for _ in range(guests))]
    listeners = await tcp.listen("127.0.0.1", 0)
    with trio.fail_after(100):
        async with tasks() as background, trio.open_nursery() as players:
            await background.start(trio.serve_listeners, host.links.carry, listeners)
            port = tcp.port_of(await background.start(mincer, tcp.port_of(listeners), 1))
            for session in sessions:
                players.start_soon(session.run)
            for guest in sessions[1:]:
                background.start_soon(tcp.stay_connected, Address("127.0.0.1", port), guest.links)
    record = host._filed.record
    assert record.winner is not None
    assert all(guest._filed.record == record for guest in sessions[1:])


async def test_a_peer_that_never_reads_is_cut_off_rather_than_queued_for():
    reports = []
    links = Links(reports.append)
    async with tasks() as nursery:
        listeners = await nursery.start(trio.serve_listeners, links.carry, await tcp.listen("127.0.0.1", 0))
        async with await tcp.dial(Address("127.0.0.1", tcp.port_of(listeners))):
            for _ in range(5000):
                await trio.sleep(0)
                if reports:
                    links.send(reports[0].link, bytes(65536))
            assert isinstance(reports[-1], Closed)


async def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Problem, match="port_in_use"):
        await tcp.listen("127.0.0.1", taken.getsockname()[1])


async def test_a_call_that_times_out_says_so_within_five_seconds(monkeypatch, autojump_clock):
    monkeypatch.setattr(trio, "open_tcp_stream", lambda *where: trio.sleep_forever())
    with pytest.raises(Problem) as error:
        await tcp.dial(Address("there", 9000))
    assert trio.current_time() < 4.5
    assert all(
        word in words_in("en").explain(error.value)
        for word in ("timed out", "firewall", "9000", "spitnet hotseat")
    )


@pytest.mark.parametrize(("takes_s", "back_at_s", "found_at_s"), [(5, 0, 5), (0, 21, 22)])
async def test_dialling_again_finds_a_slow_link_and_soon_finds_one_that_came_back(
    monkeypatch, autojump_clock, takes_s, back_at_s, found_at_s
):
    async def connect(*where):
        await trio.sleep(takes_s if trio.current_time() >= back_at_s else 1000)
        return "stream"

    monkeypatch.setattr(trio, "open_tcp_stream", connect)
    assert (await tcp._redial(Address("there")), trio.current_time()) == ("stream", found_at_s)


@pytest.mark.parametrize(
    ("failure", "key"),
    [
        (socket.gaierror(), "unknown_name"),
        (UnicodeError(), "unknown_name"),
        (OSError(errno.ENETUNREACH, ""), "no_route"),
    ],
)
async def test_other_ways_not_to_get_through(monkeypatch, failure, key):
    async def fail(*where):
        raise failure

    monkeypatch.setattr(trio, "open_tcp_stream", fail)
    with pytest.raises(Problem, match=key):
        await tcp.dial(Address("there"))


@pytest.mark.parametrize("platform", ["darwin", "linux"])
async def test_only_a_mac_with_no_route_is_told_of_the_local_network_permission(monkeypatch, platform):
    async def fail(*where):
        raise OSError("all attempts failed") from ExceptionGroup("", [OSError(errno.EHOSTUNREACH, "")])

    monkeypatch.setattr(trio, "open_tcp_stream", fail)
    monkeypatch.setattr(local_network, "sys", SimpleNamespace(platform=platform))
    with pytest.raises(Problem) as error:
        await tcp.dial(Address("there"))
    assert ("Local Network" in words_in("en").explain(error.value)) == (platform == "darwin")


@pytest.mark.parametrize(
    ("platform", "port", "key"),
    [("linux", 80, "port_forbidden"), ("linux", 7748, "port_reserved"), ("win32", 80, "port_reserved")],
)
async def test_only_a_privileged_port_is_answered_with_pick_a_higher_one(monkeypatch, platform, port, key):
    async def refuse(port, host):
        raise PermissionError(errno.EACCES, "")

    monkeypatch.setattr("trio.open_tcp_listeners", refuse)
    monkeypatch.setattr(tcp, "sys", SimpleNamespace(platform=platform))
    with pytest.raises(Problem, match=key):
        await tcp.listen("127.0.0.1", port)
