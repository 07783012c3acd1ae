"""The host's side of the handshake: its answers to a hello."""

from collections.abc import Collection, Mapping
from random import Random

from spitnet.protocol.messages import (
    HOST_FEATURES,
    MAGIC,
    ROOM,
    TOKEN_BYTES,
    TOKEN_PREFIX_BYTES,
    VERSIONS,
    HeldSeat,
    Hello,
    Refusal,
    Seats,
    Welcome,
)
from spitnet.text.names import clean_name
from spitnet.text.problem import Problem


def refusal(reason: str) -> Refusal:
    return Refusal(MAGIC, VERSIONS, reason)


def common_version(hello: Hello) -> int | None:
    return max(set(hello.versions) & set(VERSIONS), default=None)


def welcome(hello: Hello, game: str, seat: int | None, token: bytes) -> Welcome:
    return Welcome(MAGIC, common_version(hello) or 0, game, seat, token, HOST_FEATURES)


def held_seats(names: Mapping[bytes, str], present: Collection[bytes]) -> Seats:
    """For the name that goes with each token."""
    return Seats(
        tuple(HeldSeat(token[:TOKEN_PREFIX_BYTES], name, token in present) for token, name in names.items())
    )


def who_should_upgrade(hello: Hello, refused: Refusal) -> Problem:
    is_newer = refused.reason == "version" and max(hello.versions) > max(VERSIONS)
    return Problem("door.upgrade_host" if is_newer else "door.upgrade_guest", name=clean_name(hello.name)[:8])


def can_play(hello: Hello, game: str, needs: Collection[str]) -> bool:
    return (hello.games is None or game in hello.games) and all(each in hello.features for each in needs)


def mismatch(hello: Hello, game: str, needs: Collection[str], *, is_private: bool) -> Refusal | None:
    if common_version(hello) is None or (is_private and ROOM not in hello.features):
        return refusal("version")
    if not can_play(hello, game, needs):
        return refusal("game")
    return None


def token_for(hello: Hello, secrets: Random) -> bytes:
    """A newcomer keeps the token that it brought, if it brought one.

    When a stalled host wakes, a first-release guest's abandoned connections arrive beside its live one.
    If one of those got the free seat under a new token, the live one would be refused as a stranger.
    """
    return hello.token if hello.token and len(hello.token) == TOKEN_BYTES else secrets.randbytes(TOKEN_BYTES)
