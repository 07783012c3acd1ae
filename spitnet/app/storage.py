"""Everything that a table leaves on disk.

A disk that fails costs one warning, and play goes on. What it refused is tried again, until the table closes.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from msgspec import Struct
from msgspec.structs import replace

from spitnet.games.registry import GAMES, daily_round
from spitnet.protocol.record import Record, read_start
from spitnet.protocol.writes import Append, Debt, Finished, Log, Ranking, SaveToken, Settled, Write
from spitnet.rules.game import Review
from spitnet.store import files, owed, records
from spitnet.store.daily import DailyTable
from spitnet.store.journal import Journal
from spitnet.store.records import RecordFile
from spitnet.text.problem import Problem

if TYPE_CHECKING:
    from spitnet.store.tokens import SeatTokens

RETRY_EVERY_US: Final = 2_000_000
TOUCH_EVERY_US: Final = 60_000_000


class Filed(Struct, frozen=True):
    """A finished match. It is reported again, with its personal bests, once the statistics have answered."""

    record: Record
    review: Review[Any] | None  # for whoever at this keyboard has most to gain
    bests: frozenset[tuple[int, str]] = frozenset()


class Storage:
    def __init__(
        self,
        home: Path,
        record_file: RecordFile | None = None,
        *,
        journal: Journal | None = None,
        seat_tokens: "SeatTokens | None" = None,
        background: Executor | None = None,
    ) -> None:
        """A host gives a `journal`, and a guest `seat_tokens`."""
        self._unreported: list[Problem | Filed] = []
        self._report: Callable[[Problem | Filed], None] = self._unreported.append
        self._home, self._record_file = home, record_file
        self._journal, self._seat_tokens = journal, seat_tokens
        self._background = background or ThreadPoolExecutor(1)
        self._chores: dict[object, Callable[[], None]] = {}  # that the disk has refused so far
        self._last_filed = b""
        self._retry_at = self._touch_at = 0
        self._has_begun = self._has_warned = False
        self._is_practice = bool(journal and journal.hosting.is_practice)
        self.daily: DailyTable | None = None
        if journal and (day := journal.hosting.day):
            self.daily = DailyTable(home, day, daily_round().margin, is_practice=self._is_practice)

    def report_to(self, report: Callable[[Problem | Filed], None]) -> None:
        """Warnings and results go there from now on, and may be called in from the background."""
        self._report = report
        for news in self._unreported:
            report(news)

    @contextmanager
    def _warn_on_disk_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._has_warned:
                self._report(Problem("disk.failed", cause=files.cause(error)))
            self._has_warned = True

    def resume(self, begun: Iterable[Record]) -> None:
        self.write([Append(record.start.match_id, record.data, is_first=True) for record in begun])

    def write(self, writes: Sequence[Write]) -> None:
        journal, ended = self._journal, []
        for each in writes:
            match each:
                case Append() if journal:
                    journal.append(each)
                    if self.daily and each.is_first:
                        self._do(partial(self.daily.begin, read_start(each.data, GAMES, "")))
                case Log() if journal:
                    journal.log(each)
                case Finished():
                    ended.append(each.record.start.match_id)
                    self._file(each)
                case Debt():
                    self._do(partial(owed.add, self._home, each), about=each)
                case Settled(debt):
                    self._do(partial(owed.settle, self._home, debt), about=debt)
                case Ranking(party, data) if journal:
                    self._do(
                        partial(files.replace_whole, self._home / "parties" / f"{party.hex()}.json", data)
                    )
                    if journal.hosting.results_file:
                        self._write_results(Path(os.fsdecode(journal.hosting.results_file)), data)
                case SaveToken(token, name) if self._seat_tokens:
                    self._do(partial(self._seat_tokens.save, token, name))
        self._flush()
        if journal and self._has_warned:
            with self._warn_on_disk_error():
                for match in ended:
                    journal.withdraw_if_behind(match)
        # After the journal, or a kill could leave this file with a move that the match then lacks.
        for append in (each for each in writes if isinstance(each, Append) and journal):
            self._write_record_file(append)

    def _write_results(self, path: Path, data: bytes) -> None:
        try:
            path.write_bytes(data)
        except OSError as error:
            self._report(
                Problem(
                    "disk.results_failed", file=path, cause=files.cause(error), kept=self._home / "parties"
                )
            )

    def _write_record_file(self, append: Append) -> None:
        if (record_file := self._record_file) is None:
            return
        try:
            (record_file.begin if append.is_first else record_file.append)(append.data)
        except OSError as error:
            self._record_file = None
            self._report(Problem("disk.record_failed", file=record_file.path, cause=files.cause(error)))
        if append.is_first and self._journal:
            self._journal.set_record_file(record_file.path)
            self._flush()

    def _file(self, finished: Finished) -> None:
        record, match = finished.record, finished.record.start.match_id
        if self._journal is None and match != self._last_filed:
            self._write_record_file(Append(match, record.data, is_first=True))
        self._last_filed = match
        reviews = (record.game.review(record.steps, seat) for seat in finished.names.keys() - record.assisted)
        filed = Filed(record, max(filter(None, reviews), key=lambda each: each.lost_us, default=None))
        self._report(filed)
        self._do(partial(records.keep, self._home, record))
        if self.daily:
            self._do(partial(self.daily.finish, record))
        assisted = record.assisted - record.resigned.keys()
        if people := {seat: name for seat, name in finished.names.items() if seat not in assisted}:
            self._do(partial(self._add_statistics, filed, people))

    def _add_statistics(self, filed: Filed, people: dict[int, str]) -> None:
        from spitnet.store import statistics  # SQLite is not needed for the first screen

        record = filed.record

        def count() -> None:
            ways = {name: way for name, way in record.game.bests.items() if name not in record.game.unpraised}
            try:
                if bests := statistics.merge(self._home, record.start.match_id, ways):
                    self._report(replace(filed, bests=bests))
            except Problem as problem:
                self._report(problem)

        for seat, name in people.items():
            statistics.add(
                self._home, record, seat, name, record.figures[seat], is_practice=self._is_practice
            )
        self._background.submit(count)

    def _do(self, chore: Callable[[], None], about: object = None) -> None:
        """It takes the place of any chore about the same thing that is still waiting."""
        self._chores[about or chore] = chore
        with self._warn_on_disk_error():
            chore()
            del self._chores[about or chore]

    def _do_chores(self) -> None:
        for about, chore in list(self._chores.items()):
            self._do(chore, about)

    def _flush(self) -> None:
        if self._journal and self._has_begun:
            with self._warn_on_disk_error():
                self._journal.flush()

    def keep_time(self, now: int) -> None:
        """The journal waits for the first call, after the first screen, as its lock is slow to import."""
        if not self._has_begun or (self._has_warned and now >= self._retry_at):
            self._has_begun, self._retry_at = True, now + RETRY_EVERY_US
            self._do_chores()
            self._flush()
        if self._journal and now >= self._touch_at:
            self._touch_at = now + TOUCH_EVERY_US
            self._journal.touch()

    def close(self) -> None:
        self._do_chores()
        self._flush()
        self._background.shutdown()
        if self._journal:
            self._journal.close()
        if self._seat_tokens:
            self._seat_tokens.release()
