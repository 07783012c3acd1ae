"""A gathering on disk: one folder under one lock, with its log and the record of each current match."""

import os
import secrets
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Final

import msgspec
from msgspec import Meta, Struct

from spitnet.host.gathering import Gathering
from spitnet.protocol import log, wire
from spitnet.protocol.log import Dropped, LogEntry, Pairing
from spitnet.protocol.record import MAX_RECORD_BYTES, Entry, Record, checked_entries, checksummed, read_record
from spitnet.protocol.writes import Append, Log
from spitnet.rules.game import AnyGame
from spitnet.store import files
from spitnet.store.growing_file import GrowingFile
from spitnet.text.problem import WrongInput

if TYPE_CHECKING:
    from filelock import BaseFileLock

SIGNATURE: Final = b"spitnet journal\n"
JOURNAL_VERSION: Final = 3
MAX_JOURNAL_BYTES: Final = 2 * MAX_RECORD_BYTES
LOG: Final = "log"
SYNC_EVERY_S: Final = 0.25


class Version(Entry, frozen=True, tag="hosting"):
    """The part of the first entry that every version keeps."""

    version: int


class Hosting(Entry, frozen=True):
    """Comes first, and again whenever it changes."""

    version: int
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None  # None: no socket was opened
    bind: str | None = None
    record_file: bytes | None = None
    has_web: bool = True
    results_file: bytes | None = None
    day: date | None = None  # of a daily round
    is_practice: bool = False  # once it has run with a bot or at another speed, or for a past day


class Contents(Struct, frozen=True):
    hosting: Hosting
    gathering: Gathering
    records: dict[bytes, Record]  # of the pairings whose play has begun


def record_path(folder: Path, match: bytes) -> Path:
    return folder / f"{match[:16].hex()}.spitnet"


class Journal:
    def __init__(self, folder: Path, hosting: Hosting, lock: "BaseFileLock | None" = None) -> None:
        """It is given a whole log before its first `flush`."""
        self.folder, self.hosting, self._lock = folder, hosting, lock
        self._log = GrowingFile(folder / LOG, b"")
        self._records: dict[bytes, GrowingFile] = {}
        self._dropped: list[tuple[bytes, GrowingFile]] = []
        self._unsynced: set[GrowingFile] = set()
        self._syncer = ThreadPoolExecutor(1)
        self._syncing: Future[None] | None = None
        self._is_closing = Event()

    @classmethod
    def begin(cls, home: Path, hosting: Hosting) -> "Journal":
        return cls(home / "unfinished" / f"{secrets.token_hex(6)}.table", hosting)

    def log(self, write: Log) -> None:
        data = b"".join(map(checksummed, write.entries))
        if write.is_whole:
            self._log.close()
            self._log = GrowingFile(self.folder / LOG, SIGNATURE + checksummed(self.hosting))
            dropped = self._records.keys() - {
                each.match for each in write.entries if isinstance(each, Pairing)
            }
        else:
            dropped = self._records.keys() & {
                each.match for each in write.entries if isinstance(each, Dropped)
            }
        self._dropped += [(match, self._records.pop(match)) for match in dropped]
        self._log.append(data)
        self._unsynced.add(self._log)

    def set_record_file(self, path: Path) -> None:
        if (hosting := msgspec.structs.replace(self.hosting, record_file=os.fsencode(path))) != self.hosting:
            self.hosting = hosting
            self._log.append(checksummed(hosting))

    def append(self, append: Append) -> None:
        if append.is_first:
            self._records[append.match] = GrowingFile(record_path(self.folder, append.match), b"")
        self._records[append.match].append(append.data)
        if append.is_milestone:
            self._unsynced.add(self._records[append.match])

    def flush(self) -> None:
        """The log goes last, as it may say that a record is finished. No key waits for a sync."""
        self._lock = self._lock or files.claim(self.folder)
        for file in [*self._records.values(), self._log]:
            if file.is_behind:
                file.flush()
        if self._unsynced and (self._syncing is None or self._syncing.done()):
            self._syncing = self._syncer.submit(self._sync)
        while self._dropped:
            match, file = self._dropped.pop()
            file.close()
            record_path(self.folder, match).unlink(missing_ok=True)

    def _sync(self) -> None:
        """In batches, as each waking of this thread holds up the one that plays."""
        while self._unsynced and not self._is_closing.wait(SYNC_EVERY_S):
            for _ in range(len(self._unsynced)):
                with suppress(OSError, ValueError):  # it may have been closed since
                    self._unsynced.pop().sync()

    def withdraw_if_behind(self, match: bytes) -> None:
        """For a finished match. Or `resume` would play the end again, perhaps to another winner."""
        if (file := self._records.get(match) or dict(self._dropped).get(match)) and file.is_behind:
            file.withdraw()

    def touch(self) -> None:
        """The log's date says when its table was last alive."""
        with suppress(OSError):
            os.utime(self.folder / LOG)

    def close(self) -> None:
        self._is_closing.set()
        self._syncer.shutdown()
        self._unsynced.clear()
        for file in [*self._records.values(), *dict(self._dropped).values(), self._log]:
            file.close()
        self.touch()
        if self._lock:
            self._lock.release()


def version_of(data: bytes) -> int:
    if not data.startswith(SIGNATURE):
        raise wire.Malformed("no signature")
    body, _ = next(checked_entries(data, len(SIGNATURE)), (b"", 0))
    version: int = getattr(wire.unpack(body, {"hosting": Version}), "version", 0)
    if version > JOURNAL_VERSION:
        raise WrongInput("record.newer")
    return version


def read_log(folder: Path) -> tuple[Hosting, Gathering]:
    """This is quick, as it replays no move."""
    data, kinds = files.read_bytes(folder / LOG, MAX_JOURNAL_BYTES), {"hosting": Hosting, **log.KINDS}
    if version_of(data) != JOURNAL_VERSION:
        raise wire.Malformed("no hosting")
    entries = [wire.unpack(body, kinds) for body, _ in checked_entries(data, len(SIGNATURE))]
    hosting = [each for each in entries if isinstance(each, Hosting)][-1]
    gathering = Gathering(each for each in entries if isinstance(each, LogEntry))
    if not (hasattr(gathering, "setup") and gathering.local):
        raise wire.Malformed("no host")
    return hosting, gathering


def read(folder: Path, games: Mapping[str, AnyGame]) -> Contents:
    hosting, gathering = read_log(folder)
    paths = {match: record_path(folder, match) for match in gathering.pairings}
    found = {
        match: files.read_bytes(path, MAX_RECORD_BYTES) for match, path in paths.items() if path.exists()
    }
    contents = Contents(
        hosting, gathering, {match: read_record(data, games, "") for match, data in found.items()}
    )
    check(contents, games)
    return contents


def check(contents: Contents, games: Mapping[str, AnyGame]) -> None:
    pairings = contents.gathering.pairings
    if any(
        each.game not in games
        for each in (contents.gathering.setup, *(each.setup for each in pairings.values()))
    ):
        raise WrongInput("record.newer")
    for match, pairing in pairings.items():
        game, record = games[pairing.setup.game], contents.records.get(match)
        try:
            seats = game.seats(record.state if record else pairing.setup.opened(games))
        except (ValueError, TypeError):
            raise wire.Malformed("no such opening") from None
        if (
            len(pairing.seats) != seats
            or len(pairing.wins) not in (0, seats)
            or (pairing.paused_by or 0) >= seats
        ):
            raise wire.Malformed("no such seat")


def write(folder: Path, hosting: Hosting, entries: Iterable[LogEntry], records: Iterable[Record]) -> None:
    for record in records:
        files.replace_whole(record_path(folder, record.start.match_id), record.data)
    files.replace_whole(folder / LOG, SIGNATURE + b"".join(map(checksummed, [hosting, *entries])))
