"""The journal of a match: how its table is hosted, and then the record as it grows.

A `hosting` entry comes first, and again whenever it changes. The last one holds.
"""

import os
import secrets
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import replace

from spitnet.netcode.interface import SeatNumber
from spitnet.protocol import wire
from spitnet.protocol.record import MAX_RECORD_BYTES, Entry, Record, checked_entries, checksummed, read_record
from spitnet.protocol.record import SIGNATURE as RECORD_SIGNATURE
from spitnet.protocol.setup import SavedTable
from spitnet.rules.game import AnyGame
from spitnet.store import files
from spitnet.text.problem import WrongInput

if TYPE_CHECKING:
    from filelock import BaseFileLock

SIGNATURE: Final = b"spitnet journal\n"
JOURNAL_VERSION: Final = 2
MAX_JOURNAL_BYTES: Final = 2 * MAX_RECORD_BYTES


class Version(Entry, frozen=True, tag="hosting"):
    """The part of the first entry that every version keeps."""

    version: int


class Hosting(Entry, frozen=True):
    version: int
    own: tuple[SeatNumber, ...]
    tokens: tuple[tuple[SeatNumber, bytes], ...] = ()
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None  # None: no socket was opened
    bind: str | None = None
    record_file: bytes | None = None
    owed: tuple[SeatNumber, ...] = ()  # the guests who are to get the result, and haven't yet
    paused_by: SeatNumber | None = None
    small_window: bool = False
    is_over: bool = False
    has_web: bool = True
    table: SavedTable | None = None


class Journal:
    """What the disk refuses is kept, and written before anything later once the disk takes it."""

    def __init__(self, path: Path, hosting: Hosting, record: bytes, lock: "BaseFileLock | None") -> None:
        """The first `flush` replaces whatever is at `path`."""
        self.hosting, self._path, self._lock = hosting, path, lock
        self._unwritten = bytearray(SIGNATURE + checksummed(hosting) + record)
        self._written = 0
        self._file: FileIO | None = None
        self._is_torn = False
        self.has_the_end = False  # on disk
        self._syncer = ThreadPoolExecutor(1)

    @classmethod
    def begin(cls, home: Path, hosting: Hosting, record: bytes) -> "Journal":
        return cls(home / "unfinished" / f"{secrets.token_hex(6)}.journal", hosting, record, None)

    @property
    def is_behind(self) -> bool:
        return bool(self._unwritten)

    def append(self, data: bytes) -> None:
        self._unwritten += data

    def update(self, hosting: Hosting) -> None:
        if hosting != self.hosting:
            self.hosting = hosting
            self.append(checksummed(hosting))

    def flush(self) -> None:
        """Unbuffered, so that it outlives a kill."""
        if self._file is None:
            self._lock = self._lock or files.claim(self._path)
            files.replace_whole(self._path, self._unwritten)
            self._file = FileIO(self._path, "a+")
        else:
            if self._is_torn:  # an entry after a torn one would spoil it all
                self._file.truncate(self._written)
            self._is_torn, done = True, 0
            while done < len(self._unwritten):
                done += self._file.write(self._unwritten[done:])
        self._written += len(self._unwritten)
        self._is_torn, self.has_the_end = False, self.hosting.is_over
        self._unwritten.clear()

    def sync_soon(self) -> None:
        """So that it outlives a power cut too. A key never waits for the disk."""
        if self._file:
            self._syncer.submit(os.fsync, self._file.fileno())

    def withdraw(self) -> None:
        """Takes the file off the disk, which even a full disk allows. A later `flush` puts it back."""
        if self._file:
            self._file.seek(0)
            self._unwritten[:0] = self._file.readall()[: self._written]
            self._file.close()
            self._file, self._written = None, 0
        self._path.unlink(missing_ok=True)

    def close(self, *, discard: bool = False) -> None:
        self._syncer.shutdown(cancel_futures=True)
        if self._file:
            self._file.close()
        if discard:
            remove(self._path, self._lock)
        elif self._lock:
            self._lock.release()


def remove(path: Path, lock: "BaseFileLock | None") -> None:
    try:
        path.unlink(missing_ok=True)
    finally:
        if lock:
            lock.release()
    with suppress(OSError):
        path.with_suffix(".lock").unlink()


class Contents(Struct, frozen=True):
    hosting: Hosting
    record: Record


def split(data: bytes) -> tuple[Hosting, bytes]:
    """The hosting in force, and the record's bytes. This is quick, as it replays no move."""
    if not data.startswith(SIGNATURE):
        raise wire.Malformed("no signature")
    body, start = next(checked_entries(data, len(SIGNATURE)), (b"", 0))
    if getattr(wire.unpack(body, {"hosting": Version}), "version", 0) > JOURNAL_VERSION:
        raise WrongInput("record.newer")
    hosting = wire.unpack(body, {"hosting": Hosting})
    if hosting is None or not data.startswith(RECORD_SIGNATURE, start):
        raise wire.Malformed("no record")
    record, start = bytearray(RECORD_SIGNATURE), start + len(RECORD_SIGNATURE)
    for body, end in checked_entries(data, start):
        if later := wire.unpack(body, {"hosting": Hosting}):
            hosting = later
        else:
            record += data[start:end]
        start = end
    return hosting, bytes(record)


def read_journal(data: bytes, games: Mapping[str, AnyGame], path: Path) -> Contents:
    try:
        hosting, record_data = split(data)
        record, tokens = read_record(record_data, games, str(path)), dict(hosting.tokens)
        if hosting.version == 1:  # it kept no account of who had the result
            hosting = replace(hosting, version=JOURNAL_VERSION, owed=tuple(tokens))
        if max([*hosting.own, *tokens, hosting.paused_by or 0]) >= len(record.start.players):
            raise wire.Malformed("no such seat")
        if not tokens.keys() >= set(hosting.owed):
            raise wire.Malformed("a debt to nobody")
        _check_table(hosting, games, len(record.start.players))
    except (wire.Malformed, WrongInput) as error:
        is_newer = isinstance(error, WrongInput) and error.key == "record.newer"
        raise WrongInput("record.newer" if is_newer else "resume.damaged", file=path) from None
    return Contents(hosting, record)


def _check_table(hosting: Hosting, games: Mapping[str, AnyGame], seats: int) -> None:
    if (table := hosting.table) is None:
        has_host = bool(hosting.own)
    elif (game := games.get(table.setup.game)) is None:
        raise WrongInput("record.newer")
    else:
        has_host = any(person.is_local for person in table.people)
        seats = game.seats(game.opening(table.setup.options)) if table.is_in_lobby else seats
        if any((person.seat or 0) >= seats for person in table.people):
            raise wire.Malformed("no such seat")
    if not has_host:
        raise wire.Malformed("no host")
