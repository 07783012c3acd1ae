"""This machine's own addresses, found without sending anything."""

import re
from ipaddress import IPv4Interface
from typing import Final

import ifaddr

# VPNs, and the host's side of containers and virtual machines: a friend in the room is not on those.
_VIRTUAL: Final = re.compile(
    r"docker|br-|virbr|lxc|lxd|cni|podman|flannel|vmnet|vboxnet|tun|tap|utun|wg|zt|tailscale|ppp|ipsec"
    r"|.*(virtual|vethernet|vpn|wireguard)",
    re.IGNORECASE,
)


def _interfaces() -> list[tuple[IPv4Interface, bool]]:
    return [
        (IPv4Interface((ip.ip, ip.network_prefix)), bool(_VIRTUAL.match(adapter.nice_name)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def reachable_addresses() -> list[str]:
    """Those that a guest might dial, the likeliest first."""
    found = [
        (is_virtual, each.is_link_local, str(each.ip))
        for each, is_virtual in _interfaces()
        if not each.is_loopback
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


def broadcast_addresses(of: str | None = None) -> list[str]:
    """One for each real network, or for the one that holds the address `of`."""
    return sorted(
        {
            str(each.network.broadcast_address)
            for each, is_virtual in _interfaces()
            if (str(each.ip) == of if of else not is_virtual)
            and not each.is_loopback
            and each.network.prefixlen < 31
        }
    )
