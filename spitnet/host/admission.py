"""The host's side of the handshake: which seat a hello gets, or why it gets none."""

import hmac
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from spitnet.protocol.messages import (
    HOST_FEATURES,
    MAGIC,
    TOKEN_BYTES,
    TOKEN_PREFIX_BYTES,
    VERSIONS,
    HeldSeat,
    Hello,
    Refusal,
    Seats,
    Welcome,
)
from spitnet.rules.room import Player, Presence, Room, Stage
from spitnet.text.names import clean_name, unique_name
from spitnet.text.problem import Problem


def refusal(reason: str) -> Refusal:
    return Refusal(MAGIC, VERSIONS, reason)


def common_version(hello: Hello) -> int | None:
    return max(set(hello.versions) & set(VERSIONS), default=None)


def welcome(hello: Hello, game: str, seat: int, token: bytes) -> Welcome:
    return Welcome(MAGIC, common_version(hello) or 0, game, seat, token, HOST_FEATURES)


def held_seats(names: Mapping[bytes, str], present: Collection[bytes]) -> Seats:
    """For the name that goes with each token."""
    return Seats(
        tuple(HeldSeat(token[:TOKEN_PREFIX_BYTES], name, token in present) for token, name in names.items())
    )


def who_should_upgrade(hello: Hello, refused: Refusal) -> Problem:
    is_newer = refused.reason == "version" and max(hello.versions) > max(VERSIONS)
    return Problem("door.upgrade_host" if is_newer else "door.upgrade_guest", name=clean_name(hello.name)[:8])


def mismatch(hello: Hello, game: str) -> Refusal | None:
    if common_version(hello) is None:
        return refusal("version")
    if hello.games is not None and game not in hello.games:
        return refusal("game")
    return None


def find_seat(hello: Hello, tokens: Mapping[int, bytes], free: Sequence[int]) -> int | Refusal:
    for seat, token in tokens.items():
        if hmac.compare_digest(token, hello.token or b""):
            return seat
    if hello.only_my_seat:
        return refusal("no_seat")
    return free[0] if free else refusal("full")


def free_seats(room: Room[Any]) -> list[int]:
    """A newcomer at the result screen reopens the lobby, so it must not cost anybody a seat."""
    return room.absent if room.stage in (Stage.LOBBY, Stage.OVER) and not room.away else []


def token_for(hello: Hello, secrets: Random) -> bytes:
    """A newcomer keeps the token that it brought, if it brought one.

    When a stalled host wakes, a first-release guest's abandoned connections arrive beside its live one.
    If one of those got the free seat under a new token, the live one would be refused as a stranger.
    """
    return hello.token if hello.token and len(hello.token) == TOKEN_BYTES else secrets.randbytes(TOKEN_BYTES)


def player_for(hello: Hello, address: str, room: Room[Any], seat: int) -> Player:
    player = room.players[seat]
    if player.presence is Presence.VACANT:
        player = Player(
            unique_name(clean_name(hello.name) or "Guest", [other.name for other in room.players])
        )
    return replace(player, presence=Presence.HERE, level=hello.level, address=address)
