"""The journal of a match in progress: how the table was hosted, and then the record as it grows."""

import os
import secrets
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

from msgspec import Meta, Struct

from spitnet.games.seam import AnyGame, SeatNumber
from spitnet.store import files
from spitnet.sync import wire
from spitnet.sync.record import MAX_RECORD_BYTES, Entry, Record, read_record, sealed, unsealed
from spitnet.text.problem import Problem, WrongInput

if TYPE_CHECKING:
    from filelock import BaseFileLock

SIGNATURE: Final = b"spitnet journal\n"
JOURNAL_VERSION: Final = 1


class Version(Entry, frozen=True, tag="hosting"):
    """The part of the first entry that every version keeps."""

    version: int


class Hosting(Entry, frozen=True):
    version: int
    own: Annotated[tuple[SeatNumber, ...], Meta(min_length=1)]
    tokens: tuple[tuple[SeatNumber, bytes], ...] = ()
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None  # None: no socket was opened
    bind: str | None = None
    record_file: bytes | None = None


class Journal:
    def __init__(self, path: Path, lock: "BaseFileLock") -> None:
        self._path, self._lock = path, lock
        self._file = open(path, "ab", buffering=0, opener=files.private)  # noqa: SIM115 - see `close`
        self._syncer = ThreadPoolExecutor(1)

    @classmethod
    def begin(cls, hosting: Hosting, first_page: bytes) -> "Journal":
        path = files.data_folder("unfinished", f"{secrets.token_hex(6)}.journal")
        lock = files.claim(path)
        assert lock is not None
        files.replace_whole(path, SIGNATURE + sealed(hosting) + first_page)
        return cls(path, lock)

    def append(self, data: bytes) -> None:
        """Unbuffered, so that it outlives a kill."""
        while data:
            data = data[self._file.write(data) :]

    def sync_soon(self) -> None:
        """So that it outlives a power cut too. A key never waits for the disk."""
        self._syncer.submit(os.fsync, self._file.fileno())

    def close(self) -> None:
        self._syncer.shutdown(cancel_futures=True)
        self._file.close()
        self._lock.release()

    def discard(self) -> None:
        self._syncer.shutdown(cancel_futures=True)
        self._file.close()
        self._path.unlink(missing_ok=True)
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


class Unfinished(Struct, frozen=True):
    path: Path
    lock: "BaseFileLock | None"  # None on a disk that can't be written
    hosting: Hosting
    record: Record
    whole_bytes: int

    def reopen(self) -> Journal:
        os.truncate(self.path, self.whole_bytes)  # drops a torn last entry
        lock = self.lock or files.claim(self.path)
        assert lock is not None
        return Journal(self.path, lock)


def _latest_unclaimed() -> tuple[Path, "BaseFileLock | None"] | None:
    for path in files.newest_first(files.data_folder("unfinished"), "*.journal"):
        try:
            if lock := files.claim(path):
                return path, lock
        except OSError:
            return path, None
    return None


def has_unfinished() -> bool:
    latest = _latest_unclaimed()
    if latest and latest[1]:
        latest[1].release()
    return latest is not None


def latest_unfinished(games: Mapping[str, AnyGame]) -> Unfinished:
    if (latest := _latest_unclaimed()) is None:
        raise Problem("resume.nothing")
    path, lock = latest
    try:
        return Unfinished(
            path, lock, *read_journal(files.read_bytes(path, MAX_RECORD_BYTES + 4096), games, path)
        )
    except Problem:
        if lock:
            lock.release()
        raise


def read_journal(data: bytes, games: Mapping[str, AnyGame], path: Path) -> tuple[Hosting, Record, int]:
    try:
        if not data.startswith(SIGNATURE):
            raise wire.Garbled("no signature")
        body, end = next(unsealed(data, len(SIGNATURE)))
        if getattr(wire.unpack(body, {"hosting": Version}), "version", 0) > JOURNAL_VERSION:
            raise WrongInput("record.newer", file=path)
        hosting = wire.unpack(body, {"hosting": Hosting})
        record = read_record(data[end:], games, str(path))
        if hosting is None or max(hosting.own + tuple(dict(hosting.tokens))) >= len(record.start.players):
            raise wire.Garbled("no such seat")
    except (wire.Garbled, StopIteration, WrongInput) as error:
        is_newer = isinstance(error, WrongInput) and error.key == "record.newer"
        raise WrongInput("record.newer" if is_newer else "resume.damaged", file=path) from None
    return hosting, record, end + len(record.data)
