"""A guest's seat token, kept so that the same `spitnet join` gets the seat back after a crash."""

import hashlib
from contextlib import suppress
from typing import Final

from spitnet.games.seam import MAX_SEATS
from spitnet.store import files

MOST_KEPT: Final = 50
_SIGNATURE: Final = b"spitnet seat 1\n"


class SeatToken:
    """Locked while in use, so that a second guest under this account can't take the first one's seat."""

    def __init__(self, address: str, name: str) -> None:
        self.token: bytes | None = None
        self._lock = None
        table = hashlib.sha256(f"{address} {name}".encode()).hexdigest()[:16]
        paths = [files.data_folder("seats", f"{table}-{number}.token") for number in range(MAX_SEATS)]
        self._path = paths[-1]
        with suppress(OSError):  # `save` will say so
            for path in sorted(paths, key=lambda path: not path.exists()):
                if lock := files.claim(path):
                    self._path, self._lock = path, lock
                    if path.exists() and (data := path.read_bytes()).startswith(_SIGNATURE):
                        self.token = data.removeprefix(_SIGNATURE)[:64]
                    return

    def save(self, token: bytes) -> None:
        self.token = token
        files.replace_whole(self._path, _SIGNATURE + token)

    def release(self) -> None:
        """The token stays, as a guest may come back even to the result screen."""
        if self._lock:
            self._lock.release()
        for old in files.newest_first(files.data_folder("seats"), "*.token")[MOST_KEPT:]:
            with suppress(OSError):
                old.unlink()
                old.with_suffix(".lock").unlink()
