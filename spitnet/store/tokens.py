"""A guest's seat tokens, kept so that `spitnet join` gets the seat back after a crash.

A token is locked while it is in use, so that a second guest under this account can't take its seat.
"""

import hashlib
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final

from spitnet.protocol.messages import TOKEN_PREFIX_BYTES, HeldSeat
from spitnet.store import files
from spitnet.text.names import NAMELESS, clean_name, is_same_name

if TYPE_CHECKING:
    from filelock import BaseFileLock

MOST_KEPT: Final = 50
SIGNATURE: Final = b"spitnet seat 2\n"  # then the name as seated, a line break, and the token
NAMELESS_SIGNATURE: Final = b"spitnet seat 1\n"


class SeveralSeats(Exception):
    """More than one seat at the table could be this player's, and only they know which."""

    def __init__(self, names: list[str]) -> None:
        self.names = names


class SeatTokens:
    def __init__(self, home: Path, name: str) -> None:
        self.chosen: int | None = None  # the answer to `SeveralSeats`
        self._folder, self._name = home / "seats", name
        self._held: tuple[bytes | None, BaseFileLock | None] = None, None

    def recognised(self, seats: Sequence[HeldSeat]) -> bytes | None:
        """The token for the one of these seats that was taken under this player's name, and is not in use."""
        prefixes, found = {seat.prefix for seat in seats}, {}
        for path in files.newest_first(self._folder, "*.token") if prefixes else ():
            name, token = _read(path)
            is_mine = name is None or is_same_name(name, clean_name(self._name) or NAMELESS)
            if token[:TOKEN_PREFIX_BYTES] in prefixes and is_mine and self._take(path):
                found[token] = name or self._name, path
        self.release()
        mine = sorted(found.values())
        if len(mine) > 1 and self.chosen is None:
            raise SeveralSeats([name for name, _ in mine])
        return self._take(mine[min(self.chosen or 0, len(mine) - 1)][1]) if mine else None

    def _take(self, path: Path) -> bytes | None:
        self.release()
        try:
            if (lock := files.claim(path)) is None:
                return None
        except OSError:
            lock = None  # on a read-only disk, the seat matters more than the lock
        self._held = _read(path)[1], lock
        return self._held[0]

    def save(self, token: bytes, name: str) -> None:
        if token == self._held[0]:
            return
        self.release()
        if lock := files.claim(path := self._folder / f"{hashlib.sha256(token).hexdigest()[:16]}.token"):
            self._held = None, lock
            files.replace_whole(path, SIGNATURE + f"{name}\n".encode() + token)
            self._held = token, lock
            files.prune(self._folder, "*.token", MOST_KEPT, path)

    def release(self) -> None:
        """The token stays on disk, as a guest may come back even to the result screen."""
        (_, lock), self._held = self._held, (None, None)
        if lock:
            lock.release()


def _read(path: Path) -> tuple[str | None, bytes]:
    """The name, if the file has one, and the token."""
    with suppress(OSError):
        if (data := path.read_bytes()).startswith(NAMELESS_SIGNATURE):
            return None, data.removeprefix(NAMELESS_SIGNATURE)[:64]
        if data.startswith(SIGNATURE):
            name, _, token = data.removeprefix(SIGNATURE).partition(b"\n")
            return clean_name(name.decode(errors="replace")), token[:64]
    return None, b""


def device_id(home: Path) -> str:
    """The same for every guest under this account, so that a host who removes one can keep it out."""
    path = home / "seats" / "device"
    with suppress(OSError):
        if not path.exists():
            files.replace_whole(path, secrets.token_hex(16).encode())
        return path.read_text("ascii", "ignore")[:64]
    return ""
