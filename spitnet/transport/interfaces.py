"""This machine's own addresses, found without sending anything."""

import re
import sys
from ipaddress import IPv4Interface
from typing import Final

import ifaddr

# VPNs, and the host's side of containers and virtual machines: a friend in the room is not on those.
_VIRTUAL: Final = re.compile(
    r"docker|br-|virbr|lxc|lxd|cni|podman|flannel|vmnet|vboxnet|tun|tap|utun|wg|zt|tailscale|ppp|ipsec"
    r"|.*(virtual|vethernet|vpn|wireguard)",
    re.IGNORECASE,
)
# Windows calls these virtual too: the PC's own hotspot, and a Hyper-V switch, which may be on the real LAN.
_REAL: Final = re.compile(r"Wi-Fi Direct|Hosted Network|Hyper-V")
# The switches that are not.
_INTERNAL_SWITCH: Final = re.compile(r"\((Default Switch|WSL|DockerNAT|nat)\b", re.IGNORECASE)


def _is_virtual(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> bool:
    """On Windows, an adapter's name is its driver's, and an address has the connection's."""
    if _REAL.search(adapter.nice_name):
        return bool(_INTERNAL_SWITCH.search(ip.nice_name))
    return bool(_VIRTUAL.match(adapter.nice_name))


def _interfaces() -> list[tuple[IPv4Interface, bool]]:
    return [
        (address, _is_virtual(adapter, ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (address := IPv4Interface((ip.ip, ip.network_prefix))).is_loopback
    ]


def reachable_addresses() -> list[str]:
    """Those that a guest might dial, the likeliest first.

    A 169.254 address is only for a bare cable, with no other network. Windows lists one for every
    unplugged adapter too, so there it takes `--bind`.
    """
    found = sorted(_interfaces(), key=lambda each: each[1])
    has_lan = any(not (each.is_link_local or is_virtual) for each, is_virtual in found)
    may_be_cable = not has_lan and sys.platform != "win32"
    return [str(each.ip) for each, _ in found if may_be_cable or not each.is_link_local]


def broadcast_addresses(of: str | None = None) -> list[str]:
    """One for each real network, or for the one that holds the address `of`."""
    return sorted(
        {
            str(each.network.broadcast_address)
            for each, is_virtual in _interfaces()
            if (str(each.ip) == of if of else not is_virtual) and each.network.prefixlen < 31
        }
    )
