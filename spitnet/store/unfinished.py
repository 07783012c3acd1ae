"""The journals that no running spitnet has: matches to resume, and results that are still owed."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final

from msgspec import Struct

from spitnet.protocol import wire
from spitnet.rules.game import AnyGame
from spitnet.store import files, journal, records
from spitnet.store.journal import MAX_JOURNAL_BYTES, Contents, Hosting, Journal
from spitnet.text.problem import Problem

if TYPE_CHECKING:
    from filelock import BaseFileLock

# A table that died at its result screen, owing nothing, holds only a score. After this, nobody is waiting.
SCORE_KEPT_S: Final = 3600


class Unfinished(Struct, frozen=True):
    """A journal that this process has claimed, until it calls `release`."""

    path: Path
    lock: "BaseFileLock | None"  # None on a disk that can't be written
    age_s: float
    hosting: Hosting | None  # None if the file can't be read

    @property
    def holds_only_a_score(self) -> bool:
        return self.hosting is not None and self.hosting.is_over and not self.hosting.owed

    def read(self, games: Mapping[str, AnyGame]) -> Contents:
        contents = journal.read_journal(files.read_bytes(self.path, MAX_JOURNAL_BYTES), games, self.path)
        # A journal can stop short of a match that went on to its end. It must not be played again.
        with suppress(Problem):
            kept = records.load(records.path_of(self.path.parents[1], contents.record), games)
            if kept.data.startswith(contents.record.data):
                return Contents(contents.hosting, kept)
        return contents

    def reopen(self, contents: Contents) -> Journal:
        reopened = Journal(self.path, contents.hosting, contents.record.data, self.lock)
        reopened.has_the_end = contents.record.winner is not None
        return reopened

    def release(self) -> None:
        if self.lock:
            self.lock.release()

    def discard(self) -> None:
        try:
            journal.remove(self.path, self.lock)
        except OSError as error:
            raise Problem("resume.cannot_discard", file=self.path, cause=files.cause(error)) from None


def _paths(home: Path) -> list[Path]:
    return files.newest_first(home / "unfinished", "*.journal")


def _hosting(path: Path) -> Hosting | None:
    with suppress(Problem, wire.Malformed):
        return journal.split(files.read_bytes(path, MAX_JOURNAL_BYTES))[0]
    return None


def _claim(path: Path) -> Unfinished | None:
    try:
        if (lock := files.claim(path)) is None:
            return None
    except OSError:
        lock = None
    with suppress(OSError, Problem):
        found = Unfinished(path, lock, max(0, time.time() - path.stat().st_mtime), _hosting(path))
        if not (found.holds_only_a_score and found.age_s > SCORE_KEPT_S):
            return found
        found.discard()
    if lock:
        lock.release()
    return None


def claim_each(home: Path) -> Iterator[Unfinished]:
    """The latest first."""
    return filter(None, map(_claim, _paths(home)))


def claim_owing(home: Path) -> list[Unfinished]:
    """Those of finished matches whose result has yet to reach a guest."""
    owing = (path for path in _paths(home) if (it := _hosting(path)) and it.is_over and it.owed)
    return list(filter(None, map(_claim, owing)))


def exists(home: Path) -> bool:
    if latest := next(claim_each(home), None):
        latest.release()
    return latest is not None
