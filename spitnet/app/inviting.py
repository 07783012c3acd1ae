"""Keeps the invitations true as the machine changes networks, and notices when nobody gets through."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Final

import trio

from spitnet.app.session import Session
from spitnet.player.view_model import Invitation
from spitnet.transport import interfaces, local_network, tcp
from spitnet.transport.address import Address

LOOK_EVERY_S: Final = 3
# Long enough for a friend to get a phone out and scan.
PATIENCE_S: Final = 30


class Inviter:
    def __init__(
        self, session: Session, listeners: Sequence[trio.SocketListener], code: str | None, *, has_web: bool
    ) -> None:
        self._session, self._code, self._has_web = session, code, has_web
        self._port = tcp.port_of(listeners)
        self._bound = ip_address(listeners[0].socket.getsockname()[0])
        self._versions = {6 if each.socket.family == socket.AF_INET6 else 4 for each in listeners}
        self._hosts = self._look()
        self._is_reached = False  # from another machine, at these addresses
        session.invitations = self._invitations(has_codes=False)

    @property
    def own_address(self) -> Address:
        """Where this machine itself finds the table."""
        loopback = "127.0.0.1" if self._bound.version == 4 else "::1"
        return Address(loopback if self._bound.is_unspecified else str(self._bound), self._port, self._code)

    def note_caller(self, stream: trio.SocketStream) -> None:
        """A call from this machine, such as for the code's picture, says nothing about the network."""
        with suppress(OSError):  # it has hung up already
            self._is_reached |= stream.socket.getpeername()[0] != stream.socket.getsockname()[0]

    async def follow(self, task_status: trio.TaskStatus[None]) -> None:
        """For as long as the table listens. It has started once the QR codes are made."""
        await self._publish()
        task_status.started()
        while True:
            doubt_at, hosts = trio.current_time() + PATIENCE_S, self._hosts
            while hosts == self._hosts:
                if trio.current_time() >= doubt_at:
                    self._suggest(self._causes())
                await trio.sleep(LOOK_EVERY_S)
                with suppress(OSError):  # out of descriptors, for now
                    hosts = await trio.to_thread.run_sync(self._look)
            self._hosts, self._is_reached = hosts, False
            self._suggest(())
            await self._publish()

    def _look(self) -> list[str]:
        if self._bound.is_unspecified:
            return interfaces.reachable_addresses(self._versions)
        return [str(self._bound)] * interfaces.is_own(str(self._bound))

    async def _publish(self) -> None:
        session = self._session
        invitations = await trio.to_thread.run_sync(lambda: self._invitations(has_codes=True))
        session.invitations, session.router.address_number = invitations, 0
        session.lost_address = "" if invitations or self._bound.is_unspecified else str(self._bound)
        session.console.post(None)  # so that they are drawn

    def _invitations(self, *, has_codes: bool) -> tuple[Invitation, ...]:
        addresses = [Address(host, self._port, self._code) for host in self._hosts]
        if not self._has_web:
            return tuple(Invitation(each.arguments) for each in addresses)
        return tuple(
            Invitation(each.arguments, each.link, _modules(each.link) if has_codes else None)
            for each in addresses
        )

    def _causes(self) -> tuple[str, ...]:
        if self._is_reached or not self._hosts or self._bound.is_loopback:
            return ()
        applies = {
            "unreached.network": True,
            "unreached.guest_wifi": True,
            "unreached.vpn": True,
            "unreached.firewall": True,
            "unreached.address": len(self._hosts) > 1,
            "unreached.local_network": local_network.is_needed(),
        }
        return tuple(cause for cause, is_possible in applies.items() if is_possible)

    def _suggest(self, causes: tuple[str, ...]) -> None:
        if causes != self._session.likely_causes:
            self._session.likely_causes = causes
            self._session.console.post(None)


def _modules(link: str) -> tuple[str, ...]:
    import segno  # not needed for the first screen

    rows = segno.make_qr(link, error="L").matrix_iter(border=4)
    return tuple("".join(".#"[module] for module in row) for row in rows)
