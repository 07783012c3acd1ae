"""Finding tables: a UDP query to each real network, and an answer from each host that hears it."""

import secrets
import socket
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Annotated, Final, Literal

import trio
from msgspec import Meta
from msgspec.structs import replace

from spitnet.netcode.messages import Message
from spitnet.protocol import wire
from spitnet.protocol.messages import MAGIC
from spitnet.text.choices import DEFAULT_PORT
from spitnet.text.names import clean_name
from spitnet.transport import local_network
from spitnet.transport.address import Address
from spitnet.transport.interfaces import broadcast_addresses

# A host takes the first that is free, so that several can share a machine. A search asks them all.
PORTS: Final = range(DEFAULT_PORT, DEFAULT_PORT + 8)
# Queries are padded past the size of any answer, so that a forged one amplifies nothing.
QUERY_BYTES: Final = 256
ASK_EVERY_S: Final = 0.5
FORGET_AFTER_S: Final = 2
MOST_TABLES: Final = 50

Seats = Annotated[int, Meta(ge=0, le=100)]


class Query(Message, frozen=True):
    magic: Literal["spitnet"]
    padding: bytes


class Listing(Message, frozen=True, tag="notice"):
    magic: Literal["spitnet"]
    table: Annotated[bytes, Meta(max_length=16)]  # random: the same table may answer by several routes
    host: str
    game: str
    free: Seats
    seats: Seats
    port: Annotated[int, Meta(ge=1, le=65535)]
    is_private: bool = False
    has_line: bool = False  # so it can be joined when it is full


async def answer_queries(
    address: str,
    port: int,
    describe: Callable[[], tuple[str, str, int, int]],
    ports: Sequence[int] = PORTS,
    *,
    is_private: bool = False,
) -> None:
    """For a table that listens on `address`. If every port is taken, it is just not listed."""
    table = secrets.token_bytes(8)

    async def serve(listener: trio.socket.SocketType, sender: trio.socket.SocketType) -> None:
        while True:
            with suppress(OSError, wire.Malformed):
                data, asker = await listener.recvfrom(2 * QUERY_BYTES)
                if len(data) >= QUERY_BYTES and wire.unpack(data, {"query": Query}):
                    await sender.sendto(
                        wire.pack(Listing(MAGIC, table, *describe(), port, is_private, has_line=True)), asker
                    )

    with ExitStack() as sockets:
        for candidate in ports:
            if sender := await _bound(sockets, address, candidate):
                break
        else:
            return
        # A socket bound to one address gets no broadcasts, so another listens on its network's address.
        networks = [] if address == "0.0.0.0" else broadcast_addresses(of=address)
        listeners = [await _bound(sockets, network, candidate) for network in networks]
        async with trio.open_nursery() as nursery:
            for listener in filter(None, [sender, *listeners]):
                nursery.start_soon(serve, listener, sender)


async def _bound(sockets: ExitStack, address: str, port: int) -> trio.socket.SocketType | None:
    udp = sockets.enter_context(trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
    try:
        await udp.bind((address, port))
    except OSError:
        return None
    return udp


async def search(
    only: str | None,
    report: Callable[[list[tuple[Address, Listing]]], None],
    ports: Sequence[int] = PORTS,
    report_denial: Callable[[bool], None] = lambda _: None,
) -> None:
    """Until cancelled, reports the whole list whenever it may have changed, and if macOS forbids asking."""
    heard: dict[bytes, tuple[Address, Listing, float]] = {}
    query = wire.pack(Query(MAGIC, bytes(QUERY_BYTES)))
    with trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, only is None)
        while True:
            is_denied = False
            for target in [only] if only else [*broadcast_addresses(), "127.0.0.1"]:
                for port in ports:
                    try:
                        await udp.sendto(query, (target, port))
                    except (OSError, UnicodeError) as error:  # an interface that is down spoils nothing
                        is_denied |= local_network.may_be_denied(error)
            report_denial(is_denied)
            with trio.move_on_after(ASK_EVERY_S):
                while True:
                    if _note(heard, await _next_listing(udp)):
                        report([entry[:2] for entry in heard.values()])
            heard = {table: entry for table, entry in heard.items() if trio.current_time() < entry[2]}
            report([entry[:2] for entry in heard.values()])


async def _next_listing(udp: trio.socket.SocketType) -> tuple[Address, Listing]:
    while True:
        with suppress(OSError, wire.Malformed):
            data, (host, _) = await udp.recvfrom(2 * QUERY_BYTES)
            if listing := wire.unpack(data, {"notice": Listing}):
                cleaned = replace(listing, host=clean_name(listing.host), game=clean_name(listing.game))
                return Address(host, listing.port), cleaned


def _note(heard: dict[bytes, tuple[Address, Listing, float]], found: tuple[Address, Listing]) -> bool:
    """Whether the table is new."""
    address, listing = found
    known = heard.get(listing.table)
    if known is None and len(heard) >= MOST_TABLES:
        return False
    heard[listing.table] = known[0] if known else address, listing, trio.current_time() + FORGET_AFTER_S
    return known is None
