"""Listening and dialling, with each way that they fail put in a player's terms."""

import errno
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Final

import trio

from spitnet.text.problem import Problem, WrongInput
from spitnet.transport import local_network
from spitnet.transport.address import Address
from spitnet.transport.links import Links

DIAL_TIMEOUT_S: Final = 4
# A fresh call this often finds a restored link sooner than TCP's own retries, which back off.
REDIAL_EVERY_S: Final = 2
REDIAL_TIMEOUT_S: Final = 10
REDIAL_PAUSE_S: Final = 0.4


async def listen(bind: str | None, port: int) -> list[trio.SocketListener]:
    """On one port, whatever the number of addresses."""
    try:
        found = await trio.socket.getaddrinfo(bind or "0.0.0.0", 0, type=socket.SOCK_STREAM)
        hosts = sorted({str(place[0]) for *_, place in found}, key=lambda host: ":" in host)
        listeners = await trio.open_tcp_listeners(port, host=hosts[0])
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise Problem("host.port_in_use", port=port) from None
        if number == errno.EACCES:
            is_privileged = port < 1024 and sys.platform != "win32"
            raise Problem(
                "host.port_forbidden" if is_privileged else "host.port_reserved", port=port
            ) from None
        raise WrongInput("host.cannot_bind", address=bind or "0.0.0.0") from None
    for host in hosts[1:] if bind else ["::"]:
        with suppress(OSError):  # many machines have no IPv6
            listeners += await trio.open_tcp_listeners(port_of(listeners), host=host)
    return listeners


def port_of(listeners: Sequence[trio.SocketListener]) -> int:
    return int(listeners[0].socket.getsockname()[1])


async def dial(address: Address, timeout_s: float = DIAL_TIMEOUT_S) -> trio.SocketStream:
    try:
        with trio.fail_after(timeout_s):
            return await trio.open_tcp_stream(address.host, address.port)
    except trio.TooSlowError:
        key = "join.timed_out"
    except (socket.gaierror, UnicodeError):
        key = "join.unknown_name"
    except OSError as error:
        causes = list(_causes(error))
        if any(isinstance(cause, ConnectionRefusedError) for cause in causes):
            key = "join.nobody"
        elif any(isinstance(cause, TimeoutError) for cause in causes):
            key = "join.timed_out"
        elif any(map(local_network.may_be_denied, causes)):
            key = "join.local_network"
        else:
            key = "join.no_route"
    raise Problem(key, address=address, host=address.host, port=address.port)


def _causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    for inner in getattr(error, "exceptions", filter(None, [error.__cause__])):
        yield from _causes(inner)


async def stay_connected(
    address: Address, links: Links, is_wanted: Callable[[], bool] = lambda: True
) -> None:
    """Only the first call may fail. After that it dials again whenever a link is wanted."""
    await links.carry(await dial(address))
    while True:
        await trio.sleep(REDIAL_PAUSE_S)
        if is_wanted() and (stream := await _redial(address)):
            await links.carry(stream)


async def _redial(address: Address) -> trio.SocketStream | None:
    """Calls overlap: a fresh one soon finds a link that has come back, and an old one finds a slow link."""
    streams: list[trio.SocketStream] = []

    async def call() -> None:
        try:
            streams.append(await dial(address, REDIAL_TIMEOUT_S))
        except Problem as problem:
            if problem.key == "join.timed_out":
                return
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        while True:
            nursery.start_soon(call)
            await trio.sleep(REDIAL_EVERY_S)
    for spare in streams[1:]:
        spare.socket.close()
    return streams[0] if streams else None
