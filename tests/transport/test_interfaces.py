from types import SimpleNamespace

import pytest

from spitnet.transport import interfaces
from tests.transport.adapters import plug_in


@pytest.mark.parametrize(
    "older",
    [
        "nordlynx 10.5.0.2/32",
        "corp 192.168.9.1/31",
        "mesh 100.101.1.2/10",
        "Meta 198.18.0.1/30",
        "bridge100 192.168.64.1/24",
        "feth0 192.168.191.7/24",
    ],
)
def test_a_tunnel_comes_after_the_lan_whatever_either_is_called(monkeypatch, older):
    plug_in(monkeypatch, older, "bond0 10.0.0.7/24")
    assert interfaces.reachable_addresses() == ["10.0.0.7", older.split()[1].partition("/")[0]]


@pytest.mark.parametrize(
    ("adapters", "offered"),
    [
        (["corp 192.168.9.2/24", "wlp3s0 10.0.0.7/24"], ["10.0.0.7", "192.168.9.2"]),
        (["eth0 10.0.0.7/24", "wlan0 192.168.1.5/24"], ["192.168.1.5", "10.0.0.7"]),
        (["docker0 172.17.0.1/16", "wlan0 100.64.3.9/20"], ["100.64.3.9", "172.17.0.1"]),
        (["en0 192.0.0.2/32"], []),
        (["en0 192.168.1.5/24 2001:db8::5/64"], ["192.168.1.5"]),
        (["utun3 10.5.0.2/32", "en0 192.0.0.2/32 fe80::5/64 2001:db8::5/64"], ["2001:db8::5", "10.5.0.2"]),
        (["en0 169.254.7.7/16 fd00::5/64"], ["fd00::5"]),
        (["nordlynx 10.5.0.2/32 fd00::2/64", "en0 169.254.7.7/16 fe80::5/64"], ["169.254.7.7", "10.5.0.2"]),
    ],
    ids=str,
)
def test_what_is_offered_and_in_which_order(monkeypatch, adapters, offered):
    monkeypatch.setattr(interfaces, "sys", SimpleNamespace(platform="darwin"))
    plug_in(monkeypatch, *adapters)
    assert interfaces.reachable_addresses() == offered


def test_only_an_ip_version_that_is_listened_on_is_offered(monkeypatch):
    plug_in(monkeypatch, "en0 192.168.1.5/24 2001:db8::5/64")
    assert interfaces.reachable_addresses([6]) == ["2001:db8::5"]
    plug_in(monkeypatch, "en0 2001:db8::5/64")
    assert interfaces.reachable_addresses([4]) == []


def test_a_macs_own_hotspot_and_a_lan_in_a_vpns_range_are_still_searched(monkeypatch):
    plug_in(monkeypatch, "bridge100 192.168.2.1/24", "en0 100.64.3.9/24 2001:db8::5/64", "en1 192.0.0.2/29")
    assert interfaces.broadcast_addresses() == ["100.64.3.255", "192.168.2.255"]


@pytest.mark.parametrize(
    ("caller", "is_nearby"),
    [
        *(
            (each, True)
            for each in ("127.0.0.1", "192.168.7.9", "100.64.0.9", "fe80::1%eth0", "::ffff:10.0.0.9")
        ),
        *((each, True) for each in ("131.111.8.99", "::ffff:131.111.8.99")),
        *((each, False) for each in ("131.111.9.99", "::ffff:131.111.9.99", "2a00:1450::1")),
    ],
)
def test_a_caller_is_nearby_if_it_is_off_the_internet_or_on_this_machines_network(
    monkeypatch, caller, is_nearby
):
    plug_in(monkeypatch, "eth0 131.111.8.5/24")
    assert interfaces.is_nearby(caller) == is_nearby
