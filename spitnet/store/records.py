"""Records on disk: those kept for replays, and the one that `--record` asks for."""

import os
from collections.abc import Iterator, Mapping
from itertools import chain, count
from pathlib import Path

from spitnet.protocol import wire
from spitnet.protocol.record import Record, read_record, read_start
from spitnet.rules.game import AnyGame
from spitnet.store import files, journal, old_journal
from spitnet.text.problem import Problem, WrongInput


def load(path: Path, games: Mapping[str, AnyGame]) -> Record:
    data = files.read_bytes(path, journal.MAX_JOURNAL_BYTES)
    if not data.startswith(journal.SIGNATURE):
        return read_record(data, games, str(path))
    try:
        return old_journal.record_in(data, games)
    except (wire.Malformed, WrongInput) as error:
        is_newer = isinstance(error, WrongInput) and error.key == "record.newer"
        raise WrongInput("record.newer" if is_newer else "record.damaged", file=path) from None


def load_start(path: Path, games: Mapping[str, AnyGame]) -> Record:
    return read_start(files.read_bytes(path, journal.MAX_JOURNAL_BYTES), games, str(path))


def kept(home: Path) -> list[Path]:
    return files.newest_first(home / "matches", "*.spitnet")


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Problem("resume.cannot_discard", file=path, cause=files.cause(error)) from None


def path_of(home: Path, match: bytes) -> Path:
    return journal.record_path(home / "matches", match)


def _numbered(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def keep(home: Path, record: Record) -> None:
    """A host picks the match's id, so it can't be trusted to be new."""
    first = path_of(home, record.start.match_id)
    for path in chain([first], _numbered(first)):
        found = path.read_bytes() if path.exists() else b""
        if record.data.startswith(found):
            return files.replace_whole(path, record.data) if found != record.data else None
    return None


class RecordFile:
    """The first match goes to the path itself, and each rematch to a free numbered name beside it."""

    def __init__(self, path: Path) -> None:
        self.path = self._first = path.absolute()
        self._is_used = False

    @classmethod
    def resumed(cls, path: Path, record: Record | None) -> "RecordFile":
        """The path that was being written to. It is used again if it holds this very match, or nothing."""
        record_file = cls(path)
        try:
            found = files.read_bytes(path, journal.MAX_JOURNAL_BYTES) if path.is_file() else b""
            is_same = not found or bool(
                record and (record.data.startswith(found) or found.startswith(record.data))
            )
        except (WrongInput, OSError):
            is_same = False
        record_file._is_used = not is_same
        return record_file

    def begin(self, data: bytes) -> None:
        if self._is_used:
            self.path = next(name for name in _numbered(self._first) if not os.path.lexists(name))
        self._is_used = True
        self.path.write_bytes(data)

    def append(self, data: bytes) -> None:
        with self.path.open("ab") as file:
            file.write(data)
