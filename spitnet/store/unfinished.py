"""The tables that no running spitnet has, and that `resume` can bring back."""

import os
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final

from msgspec import Struct

from spitnet.protocol import wire
from spitnet.rules.game import AnyGame
from spitnet.store import files, journal, old_journal, owed, records
from spitnet.store.journal import LOG, MAX_JOURNAL_BYTES, Contents
from spitnet.text.problem import Problem, WrongInput

if TYPE_CHECKING:
    from filelock import BaseFileLock

# A table with no match in play is kept this long.
KEPT_S: Final = 3600


class Unfinished(Struct, frozen=True):
    """A table that this process has claimed, until it calls `release`."""

    path: Path  # its folder, or else an old journal that could not be converted
    lock: "BaseFileLock | None"  # None on a disk that can't be written
    age_s: float
    is_between_matches: bool = False

    def read(self, games: Mapping[str, AnyGame]) -> Contents:
        with _explained(self.path):
            if self.path.is_dir():
                contents = journal.read(self.path, games)
            else:
                contents = old_journal.converted(files.read_bytes(self.path, MAX_JOURNAL_BYTES), games)[0]
        # A record can stop short of a match that went on to its end. That must not be played again.
        for match in contents.gathering.pairings:
            with suppress(Problem):
                kept = records.load(records.path_of(self.path.parents[1], match), games)
                if match not in contents.records or kept.data.startswith(contents.records[match].data):
                    contents.records[match] = kept
        return contents

    def release(self) -> None:
        if self.lock:
            self.lock.release()

    def discard(self) -> None:
        try:
            shutil.rmtree(self.path) if self.path.is_dir() else self.path.unlink(missing_ok=True)
        except OSError as error:
            raise Problem("resume.cannot_discard", file=self.path, cause=files.cause(error)) from None
        finally:
            self.release()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (wire.Malformed, WrongInput) as error:
        is_newer = isinstance(error, WrongInput) and error.key == "record.newer"
        raise WrongInput("record.newer" if is_newer else "resume.damaged", file=path) from None


def _converted(path: Path, games: Mapping[str, AnyGame]) -> Path:
    """An old journal becomes a folder of the same name and date, and only then goes."""
    data, folder, home = (
        files.read_bytes(path, MAX_JOURNAL_BYTES),
        path.with_suffix(".table"),
        path.parents[1],
    )
    contents, debts = old_journal.converted(data, games)
    if (record := old_journal.record_in(data, games)).winner is not None:
        records.keep(home, record)
    for debt in debts:
        owed.add(home, debt)
    journal.write(folder, contents.hosting, contents.gathering.entries(), contents.records.values())
    os.utime(folder / LOG, (time.time(), path.stat().st_mtime))
    path.unlink()
    return folder


def _dated(path: Path) -> Path:
    return path / LOG if path.suffix == ".table" else path


def _claim(path: Path, games: Mapping[str, AnyGame]) -> Unfinished | None:
    try:
        if (lock := files.claim(path)) is None:
            return None
    except OSError:
        lock = None
    is_between_matches = is_empty = False
    with suppress(OSError, Problem, wire.Malformed):  # reading it says what is wrong
        path = path if path.is_dir() else _converted(path, games)
        hosting, gathering = journal.read_log(path)
        is_empty = hosting.port is None and not gathering.results
        unsettled = gathering.pairings.keys() - gathering.results.keys()
        is_between_matches = not any(journal.record_path(path, match).exists() for match in unsettled)
        is_between_matches &= not (gathering.party and gathering.party.stage == "playing")
    with suppress(OSError, Problem):
        found = Unfinished(path, lock, max(0, time.time() - _dated(path).stat().st_mtime), is_between_matches)
        if not (is_between_matches and (is_empty or found.age_s > KEPT_S)):
            return found
        found.discard()
    if lock:
        lock.release()
    return None


def claim_each(home: Path, games: Mapping[str, AnyGame]) -> Iterator[Unfinished]:
    """The latest first."""
    dated = files.newest_first(home / "unfinished", "*.journal", f"*.table/{LOG}")
    return filter(None, (_claim(path.parent if path.name == LOG else path, games) for path in dated))


def tidy(home: Path, games: Mapping[str, AnyGame]) -> bool:
    """Converts old journals, and lets go of tables that are past their time. Returns whether any is left."""
    is_any_left = False
    for each in claim_each(home, games):
        each.release()
        is_any_left = True
    return is_any_left
