"""This machine's own addresses, found without sending anything."""

import re
import sys
from collections.abc import Container, Iterator
from ipaddress import IPv4Interface, IPv6Interface, ip_address, ip_interface, ip_network
from typing import Final, NamedTuple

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
# A Mac's virtual machines and VPNs. The first is also its own hotspot, so they are still searched.
_DOUBTFUL: Final = re.compile(r"bridge1\d\d|feth")
_PHYSICAL: Final = re.compile(r"en|eth|wl|wi-fi|以太网", re.IGNORECASE)

_HOME: Final = ip_network("192.168.0.0/16")
# VPNs name their interfaces as they please, but often take an address from these.
_VPN_RANGES: Final = ip_network("100.64.0.0/10"), ip_network("198.18.0.0/15")
# On an IPv6-only network, this stands in for IPv4 inside the machine. Nobody can dial it.
_TRANSLATOR: Final = ip_network("192.0.0.0/29")


class _Interface(NamedTuple):
    address: IPv4Interface | IPv6Interface
    name: str
    is_virtual: bool

    @property
    def is_doubtful(self) -> bool:
        """Whether it is unlikely to be the room's network. A /31 or /32 has no room for one."""
        is_alone = self.address.version == 4 and self.address.network.prefixlen >= 31
        is_in_vpn_range = any(self.address.ip in each for each in _VPN_RANGES)
        return self.is_virtual or is_alone or is_in_vpn_range or bool(_DOUBTFUL.match(self.name))

    @property
    def is_routable_ipv6(self) -> bool:
        address = self.address
        return isinstance(address, IPv6Interface) and not (address.is_link_local or address.teredo)


def _is_virtual(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> bool:
    """On Windows, an adapter's name is its driver's, and an address has the connection's."""
    if _REAL.search(adapter.nice_name):
        return bool(_INTERNAL_SWITCH.search(ip.nice_name))
    return bool(_VIRTUAL.match(adapter.nice_name))


def _interfaces() -> Iterator[_Interface]:
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix))
            if not (address.is_loopback or address.ip in _TRANSLATOR):
                yield _Interface(address, ip.nice_name, _is_virtual(adapter, ip))


def _rank(each: _Interface) -> tuple[bool, ...]:
    looks_physical = not each.is_virtual and _PHYSICAL.match(each.name)
    return each.is_doubtful, not looks_physical, each.is_doubtful or each.address.ip not in _HOME


def reachable_addresses(versions: Container[int] = (4, 6)) -> list[str]:
    """Those of these IP versions that a guest might dial, the likeliest first.

    IPv6 is long to type, so it is only for a network with no IPv4. A 169.254 address is only for a bare
    cable, with no other network. Windows lists one for every unplugged adapter too, so there it takes
    `--bind`.
    """
    found = sorted(_interfaces(), key=_rank)
    tunnels = {each.name for each in found if each.is_doubtful}
    ipv4 = [each for each in found if each.address.version == 4 and 4 in versions]
    lan = [each for each in ipv4 if not (each.is_doubtful or each.address.is_link_local)]
    ipv6 = [each for each in found if each.is_routable_ipv6 and each.name not in tunnels and 6 in versions]
    cable = [each for each in ipv4 if each.address.is_link_local and sys.platform != "win32"]
    doubtful = [each for each in ipv4 if each.is_doubtful and not each.address.is_link_local]
    return [str(each.address.ip) for each in (lan or ipv6 or cable) + doubtful]


def is_own(address: str) -> bool:
    ip = ip_address(address)
    return ip.is_loopback or any(each.address.ip == ip for each in _interfaces())


def is_nearby(address: str) -> bool:
    """Whether a caller is off the internet, or else on one of this machine's own networks."""
    ip = ip_address(address.partition("%")[0])
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return not ip.is_global or any(ip in each.address.network for each in _interfaces())


def broadcast_addresses(of: str | None = None) -> list[str]:
    """One for each real network, or for the one that holds the address `of`."""
    return sorted(
        {
            str(address.network.broadcast_address)
            for address, _, is_virtual in _interfaces()
            if address.version == 4
            and address.network.prefixlen < 31
            and (str(address.ip) == of if of else not is_virtual)
        }
    )
