"""A guest's seat tokens, kept so that `spitnet join` gets the seat back after a crash.

A token is locked while it is in use, so that a second guest under this account can't take its seat.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final

from spitnet.netcode.interface import MAX_SEATS
from spitnet.protocol.messages import TOKEN_PREFIX_BYTES, HeldSeat
from spitnet.store import files
from spitnet.text.names import is_same_name

if TYPE_CHECKING:
    from filelock import BaseFileLock

MOST_KEPT: Final = 50
SIGNATURE: Final = b"spitnet seat 1\n"


class SeveralSeats(Exception):
    """More than one seat at the table could be this player's, and only they know which."""

    def __init__(self, seats: list[HeldSeat]) -> None:
        self.seats = seats


class SeatTokens:
    def __init__(self, home: Path, address: str, name: str) -> None:
        self.chosen: HeldSeat | None = None  # the answer to `SeveralSeats`
        self._folder, self._name = home / "seats", name
        self._held: tuple[bytes | None, BaseFileLock | None] = None, None
        # A host of the first release can't say which tokens are its own, so those are filed by address.
        table = hashlib.sha256(f"{address} {name}".encode()).hexdigest()[:16]
        self._by_address = [self._folder / f"{table}-{number}.token" for number in range(MAX_SEATS)]
        self._guessed: set[Path] = set()

    def _saved(self) -> list[Path]:
        return files.newest_first(self._folder, "*.token")

    def recognised(self, seats: Sequence[HeldSeat]) -> bytes | None:
        """The token for the one of these seats that is under this player's name, and not in use."""
        mine = {seat.prefix: seat for seat in seats if is_same_name(seat.name, self._name)}
        found = {}
        for path in self._saved() if mine else ():
            if (seat := mine.get(_read(path)[:TOKEN_PREFIX_BYTES])) and self._take(path):
                found[seat] = path
        self.release()
        if self.chosen in found:
            return self._take(found[self.chosen])
        if len(found) > 1:
            raise SeveralSeats([seat for seat in mine.values() if seat in found])
        return self._take(*found.values()) if found else None

    def guess(self) -> bytes | None:
        """For a host of the first release: the next token that was got at this address."""
        for path in self._saved():
            if path in self._by_address and path not in self._guessed:
                self._guessed.add(path)
                if token := self._take(path):
                    return token
        return None

    def _take(self, path: Path) -> bytes | None:
        self.release()
        try:
            if (lock := files.claim(path)) is None:
                return None
        except OSError:
            lock = None  # on a read-only disk, the seat matters more than the lock
        self._held = _read(path), lock
        return self._held[0]

    def save(self, token: bytes, *, by_address: bool) -> None:
        if token == self._held[0]:
            return
        paths = [self._folder / f"{hashlib.sha256(token).hexdigest()[:16]}.token"]
        if by_address:  # an unused name if there is one, or else the oldest
            age = {path: rank for rank, path in enumerate(self._saved())}
            paths = sorted(self._by_address, key=lambda path: -age.get(path, len(age)))
        self.release()
        for path in paths:
            if lock := files.claim(path):
                self._held = None, lock
                files.replace_whole(path, SIGNATURE + token)
                self._held = token, lock
                files.prune(self._folder, "*.token", MOST_KEPT, path)
                return

    def release(self) -> None:
        """The token stays on disk, as a guest may come back even to the result screen."""
        (_, lock), self._held = self._held, (None, None)
        if lock:
            lock.release()


def _read(path: Path) -> bytes:
    with suppress(OSError):
        if (data := path.read_bytes()).startswith(SIGNATURE):
            return data.removeprefix(SIGNATURE)[:64]
    return b""
