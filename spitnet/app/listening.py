"""Opens a table to the network: its port, its page, its listing on the LAN, and the invitations to it."""

import gc
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import trio

from spitnet.app.awake import keep_awake
from spitnet.app.code_picture import CodePicture
from spitnet.app.inviting import Inviter
from spitnet.app.session import Session
from spitnet.host.host import Host
from spitnet.host.table import Table
from spitnet.transport import discovery, open_files, tcp
from spitnet.transport.incoming import Incoming
from spitnet.transport.links import ByteStream

if TYPE_CHECKING:
    from spitnet.web.server import Server


async def listen(
    nursery: trio.Nursery,
    session: Session,
    host: Host,
    listeners: Sequence[trio.SocketListener],
    *,
    has_web: bool,
) -> None:
    open_files.raise_limit()
    port, bound = tcp.port_of(listeners), listeners[0].socket.getsockname()[0]
    table, code = host.table, host.table.gathering.access.code
    inviter = Inviter(session, listeners, code, has_web=has_web)
    picture = CodePicture(session, inviter.own_address)
    web = _LateWeb(table, picture)
    carry = Incoming(session.links, web.answer).accept if has_web else session.links.carry

    def describe() -> tuple[str, str, int, int]:
        setup = table.gathering.setup
        seats = table.games[setup.game].seats(setup.opened(table.games))
        seats = table.policy.MOST_PEOPLE - 1 if table.gathering.party else seats
        return table.gathering.local[0].name, setup.game, table.policy.free_seats(table), seats

    async def accept(stream: trio.SocketStream) -> None:
        inviter.note_caller(stream)
        await carry(stream)

    async def after_first_screen() -> None:
        """The QR codes and the web server are slow to import."""
        await session.has_drawn.wait()
        if has_web or not session.console.is_headless:
            await nursery.start(inviter.follow)
        if has_web:
            await web.load()
        gc.freeze()  # or each full collection would stop every match, to look through the modules again

    if has_web:
        session.show_page = lambda page: nursery.start_soon(picture.show, page)
    nursery.start_soon(after_first_screen)
    nursery.start_soon(keep_awake, lambda: bool(host.connections.by_person))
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
    """The web server, whose callers wait until it has been loaded."""

    _server: "Server"

    def __init__(self, table: Table, picture: CodePicture) -> None:
        self._table, self._picture = table, picture
        self._is_loaded = trio.Event()

    async def load(self) -> None:
        self._server = await trio.to_thread.run_sync(self._make_server)
        self._is_loaded.set()

    def _make_server(self) -> "Server":
        from spitnet.web.server import Server
        from spitnet.web.site import Site

        gathering = self._table.gathering
        site = Site(lambda: {"host": gathering.local[0].name, "game": gathering.setup.game})
        return Server(site, {self._picture.path: self._picture.page})

    async def answer(self, stream: trio.SocketStream) -> ByteStream | bool:
        await self._is_loaded.wait()
        return await self._server.answer(stream)
