"""Every query here is aimed at loopback."""

import errno
import socket
from types import SimpleNamespace

import ifaddr
import pytest
import trio

from spitnet.app.console import Console, tasks
from spitnet.app.finder import find_table
from spitnet.app.preferences import Preferences
from spitnet.protocol import wire
from spitnet.transport import discovery, interfaces, local_network
from tests.support import text_of


@pytest.fixture
def ports():
    """Three that were free a moment ago."""
    held = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(3)]
    for each in held:
        each.bind(("127.0.0.1", 0))
    numbers = [each.getsockname()[1] for each in held]
    for each in held:
        each.close()
    return numbers


async def listed(target, ports, at_least):
    reports = []
    with trio.fail_after(20):
        async with tasks() as nursery:
            nursery.start_soon(discovery.search, target, reports.append, ports)
            while len(reports) < 3 or len(reports[-1]) < at_least:
                await trio.sleep(0.05)
    return sorted((address.port, listing.host) for address, listing in reports[-1])


async def test_tables_on_one_machine_are_each_listed_once_with_their_names_cleaned(nursery, ports):
    nursery.start_soon(discovery.answer_queries, "127.0.0.1", 1001, lambda: ("Ann", "spit", 1, 2), ports)
    nursery.start_soon(
        discovery.answer_queries, "127.0.0.1", 1002, lambda: ("\x1b[2JBo", "spit", 1, 2), ports
    )
    assert await listed("127.0.0.1", ports * 2, 2) == [(1001, "Ann"), (1002, "[2JBo")]


async def test_a_host_answers_only_on_its_own_address(nursery, ports):
    nursery.start_soon(discovery.answer_queries, "127.0.0.1", 1001, lambda: ("Ann", "spit", 1, 2), ports)
    assert await listed("127.0.0.2", ports, 0) == []


async def test_a_host_does_without_when_the_port_is_taken():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken, trio.move_on_after(10) as waiting:
        taken.bind(("127.0.0.1", 0))
        await discovery.answer_queries("127.0.0.1", 1001, lambda: ("", "", 0, 0), [taken.getsockname()[1]])
    assert not waiting.cancelled_caught


@pytest.mark.parametrize(
    ("platform", "number", "is_named"),
    [
        ("darwin", errno.EHOSTUNREACH, True),
        ("darwin", errno.ENETDOWN, False),
        ("linux", errno.EHOSTUNREACH, False),
    ],
)
async def test_the_finder_names_the_local_network_permission_while_a_mac_withholds_it(
    monkeypatch, nursery, autojump_clock, platform, number, is_named
):
    failures, frames = [OSError(number, "")], []

    async def send(*_):
        if failures:
            raise failures[0]

    monkeypatch.setattr("trio._socket._SocketType.sendto", send)
    monkeypatch.setattr(local_network, "sys", SimpleNamespace(platform=platform))
    terminal = SimpleNamespace(size=lambda: (80, 24), show=lambda canvas, *_: frames.append(canvas))
    nursery.start_soon(find_table, Console(Preferences({}), terminal), "127.0.0.1")
    await trio.sleep(2)
    assert ("Local Network" in " ".join(text_of(frames[-1]).split())) == is_named
    assert frames[-1].overflows == []
    failures.clear()
    await trio.sleep(2)
    assert "No table has answered" in text_of(frames[-1])


def test_no_answer_is_longer_than_a_query():
    longest = discovery.Listing("spitnet", bytes(8), "🐷" * 24, "mudpig", 5, 6, 65535)
    assert len(wire.pack(longest)) < discovery.QUERY_BYTES


def test_only_real_networks_are_searched_and_they_are_offered_first(monkeypatch):
    adapters = [
        ("lo", "127.0.0.1", 8),
        ("docker0", "172.17.0.1", 16),
        ("wg0", "10.9.0.2", 32),
        ("wlan0", "192.168.1.5", 24),
    ]
    found = [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, bits, name)]) for name, ip, bits in adapters]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert interfaces.broadcast_addresses() == ["192.168.1.255"]
    assert interfaces.reachable_addresses() == ["192.168.1.5", "172.17.0.1", "10.9.0.2"]


def test_windows_offers_a_hyper_v_lan_and_its_own_hotspot_but_no_unplugged_adapter(monkeypatch):
    adapters = [
        ("Realtek PCIe GbE Family Controller", "Ethernet", "169.254.7.7", 16),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))", "172.20.0.1", 20),
        ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Default Switch)", "172.28.0.1", 20),
        ("Hyper-V Virtual Ethernet Adapter #3", "vEthernet (External)", "192.168.1.5", 24),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 10", "192.168.137.1", 24),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1", 24),
    ]
    found = [ifaddr.Adapter("", driver, [ifaddr.IP(ip, bits, name)]) for driver, name, ip, bits in adapters]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    virtual = ["172.20.0.1", "172.28.0.1", "192.168.56.1"]
    assert interfaces.reachable_addresses() == ["192.168.1.5", "192.168.137.1", *virtual]
    assert interfaces.broadcast_addresses() == ["169.254.255.255", "192.168.1.255", "192.168.137.255"]
    del found[1:]
    for platform, offered in ("win32", []), ("darwin", ["169.254.7.7"]):
        monkeypatch.setattr(interfaces, "sys", SimpleNamespace(platform=platform))
        assert interfaces.reachable_addresses() == offered
