"""Opens a table to the network: its port, its page, its listing on the LAN, and the invitations to it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import trio
from msgspec.structs import replace

from spitnet.app.session import Session
from spitnet.host.table import Table
from spitnet.player.view_model import Invitation
from spitnet.transport import discovery, interfaces, tcp
from spitnet.transport.address import Address
from spitnet.transport.incoming import Incoming
from spitnet.transport.links import ByteStream

if TYPE_CHECKING:
    from spitnet.web.server import Server


async def listen(
    nursery: trio.Nursery,
    session: Session,
    table: Table,
    listeners: Sequence[trio.SocketListener],
    *,
    has_web: bool,
) -> None:
    port, bound = tcp.port_of(listeners), listeners[0].socket.getsockname()[0]
    hosts = interfaces.reachable_addresses() if bound in ("0.0.0.0", "::") else [bound]
    code = table.reception.entry.code
    addresses = [Address(host, port, code) for host in hosts]
    session.invitations = tuple(
        Invitation(each.arguments, each.link if has_web else None) for each in addresses
    )

    def describe() -> tuple[str, str, int, int]:
        free, seats = len(table.reception.free_seats()), len(table.match.room.players)
        return table.people.local[0].name, table.match.game.name, free, seats

    web = _LateWeb(session, table)
    if has_web:
        nursery.start_soon(web.load)
    accept = Incoming(session.links, web.answer).accept if has_web else session.links.carry
    await nursery.start(trio.serve_listeners, accept, list(listeners))
    nursery.start_soon(partial(discovery.answer_queries, bound, port, describe, is_private=bool(code)))
    if session.console.is_headless:
        _print_invitation(session, port)


def _print_invitation(session: Session, port: int) -> None:
    lines = [f"listening on port {port}"]
    if session.invitations:
        first = session.invitations[0]
        lines += [f"spitnet join {first.address}", *filter(None, [first.link])]
    else:
        lines.append(session.console.preferences.look.words("lobby.no_lan"))
    print(*lines, sep="\n", flush=True)


class _LateWeb:
    """The web server and the QR codes are slow to import, so they are loaded after the first screen."""

    _server: "Server"

    def __init__(self, session: Session, table: Table) -> None:
        self._session, self._table = session, table
        self._is_loaded = trio.Event()

    async def load(self) -> None:
        session = self._session
        await session.has_drawn.wait()
        if not session.console.is_headless and (invitations := session.invitations):
            session.invitations = await trio.to_thread.run_sync(_with_codes, invitations)
            session.console.post(None)  # so that they are drawn
        self._server = await trio.to_thread.run_sync(self._make_server)
        self._is_loaded.set()

    def _make_server(self) -> "Server":
        from spitnet.web.server import Server
        from spitnet.web.site import Site

        table = self._table
        return Server(Site(lambda: {"host": table.people.local[0].name, "game": table.match.game.name}))

    async def answer(self, stream: trio.SocketStream) -> ByteStream | bool:
        await self._is_loaded.wait()
        return await self._server.answer(stream)


def _with_codes(invitations: Sequence[Invitation]) -> tuple[Invitation, ...]:
    import segno

    def modules(link: str) -> tuple[str, ...]:
        rows = segno.make_qr(link, error="L").matrix_iter(border=4)
        return tuple("".join(".#"[module] for module in row) for row in rows)

    return tuple(replace(each, qr=modules(each.link)) if each.link else each for each in invitations)
