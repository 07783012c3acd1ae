"""Every query here is aimed at loopback."""

import socket
from types import SimpleNamespace

import pytest
import trio

from spitnet.app.console import tasks
from spitnet.protocol import wire
from spitnet.transport import discovery, interfaces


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
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=bits)])
        for name, ip, bits in adapters
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    assert interfaces.broadcast_addresses() == ["192.168.1.255"]
    assert interfaces.reachable_addresses() == ["192.168.1.5", "172.17.0.1", "10.9.0.2"]
