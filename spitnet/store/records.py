"""Records on disk: those kept for replays, and the one that `--record` asks for."""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Final

from spitnet.protocol.record import Record, read_record
from spitnet.rules.game import AnyGame
from spitnet.store import files, journal
from spitnet.text.problem import WrongInput

MOST_KEPT: Final = 100


def load(path: Path, games: Mapping[str, AnyGame]) -> Record:
    data = files.read_bytes(path, journal.MAX_JOURNAL_BYTES)
    if data.startswith(journal.SIGNATURE):
        return journal.read_journal(data, games, path).record
    return read_record(data, games, str(path))


def kept(home: Path) -> list[Path]:
    return files.newest_first(home / "matches", "*.spitnet")


def path_of(home: Path, record: Record) -> Path:
    return home / "matches" / f"{record.start.match_id[:16].hex()}.spitnet"


def keep(home: Path, record: Record) -> None:
    files.replace_whole(path := path_of(home, record), record.data)
    files.prune(path.parent, "*.spitnet", MOST_KEPT, path)


class RecordFile:
    """The first match goes to the path itself, and each rematch to a free numbered name beside it."""

    def __init__(self, path: Path) -> None:
        self.path = self._first = path.absolute()
        self._is_used = False

    @classmethod
    def resumed(cls, path: Path, record: Record) -> "RecordFile":
        """The path that a match was being written to, unless something else has been put there since."""
        record_file = cls(path)
        try:
            found = files.read_bytes(path, journal.MAX_JOURNAL_BYTES) if path.is_file() else b""
            is_same = record.data.startswith(found) or found.startswith(record.data)
        except (WrongInput, OSError):
            is_same = False
        record_file._is_used = not is_same
        return record_file

    def check(self) -> None:
        """Fails now rather than after a match, and changes nothing."""
        path, is_new = self.path, not os.path.lexists(self.path)
        files.check_not_ours(path, "--record")
        try:
            with path.open("ab", buffering=0) as file:
                file.write(b"")  # a device that takes no writes says so here
            if is_new:
                path.unlink()
        except OSError as error:
            raise WrongInput("record.unwritable", file=path, cause=files.cause(error)) from None

    def begin(self, data: bytes) -> None:
        if self._is_used:
            names = (self._first.with_stem(f"{self._first.stem}-{number}") for number in count(2))
            self.path = next(name for name in names if not os.path.lexists(name))
        self._is_used = True
        self.path.write_bytes(data)

    def append(self, data: bytes) -> None:
        with self.path.open("ab") as file:
            file.write(data)
