"""Everything that a table leaves on disk.

A disk that fails costs one warning, and play goes on. What it refused is tried again, until the table closes.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from msgspec import Struct
from msgspec.structs import replace

from spitnet.games.registry import GAMES
from spitnet.player.view_model import MatchFigures
from spitnet.protocol.record import Record, read_record
from spitnet.protocol.writes import Append, Checkpoint, Finished, SaveToken, Write
from spitnet.store import files, records
from spitnet.store.journal import Hosting, Journal
from spitnet.store.records import RecordFile
from spitnet.text.problem import Problem, WrongInput

if TYPE_CHECKING:
    from spitnet.store.tokens import SeatTokens

RETRY_EVERY_US: Final = 2_000_000


class Filed(Struct, frozen=True):
    """A finished match. It is reported again, with its personal bests, once the statistics have answered."""

    match_id: bytes
    winner: str
    figures: MatchFigures
    record: Record | None  # only for a machine that played in it


class Storage:
    def __init__(
        self,
        home: Path,
        record_file: RecordFile | None = None,
        *,
        hosting: Hosting | None = None,
        seat_tokens: "SeatTokens | None" = None,
        background: Executor | None = None,
    ) -> None:
        """A host gives `hosting`, and a guest `seat_tokens`."""
        self._unreported: list[Problem | Filed] = []
        self._report: Callable[[Problem | Filed], None] = self._unreported.append
        self._home, self._record_file = home, record_file
        self._hosting, self._seat_tokens = hosting, seat_tokens
        self._background = background or ThreadPoolExecutor(1)
        self._journals: dict[bytes, Journal] = {}  # by match: the one in play, and those still owed
        self._in_play = b""
        self._at_result: set[bytes] = set()
        self._filed: set[bytes] = set()
        self._chores: list[tuple[bytes, Callable[[], None]]] = []  # each with the match that it is for
        self._retry_at = 0
        self._has_warned = False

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

    def resume(self, journal: Journal, record: Record) -> None:
        self._in_play = record.start.match_id
        self._journals[self._in_play] = journal
        if self._hosting:
            journal.update(
                replace(
                    journal.hosting,
                    port=self._hosting.port,
                    bind=self._hosting.bind,
                    has_web=self._hosting.has_web,
                )
            )
        self._write_record_file(Append(record.data, self._in_play))
        journal.update(replace(journal.hosting, record_file=self._record_path()))
        if journal.hosting.table and journal.hosting.table.is_in_lobby:
            self.inherit(journal, record)

    def inherit(self, journal: Journal, record: Record) -> None:
        """Takes over the journal of another table's finished match, until its result has been delivered."""
        self._journals[record.start.match_id] = journal
        self._file(record, {seat: record.start.players[seat].name for seat in journal.hosting.own}, False)

    def write(self, writes: Sequence[Write]) -> None:
        for each in writes:
            match each:
                case Append():
                    self._append(each)
                case Checkpoint():
                    self._checkpoint(each)
                case Finished():
                    self._finish(each)
                case SaveToken(token, is_old_host) if self._seat_tokens:
                    self._do(b"", partial(self._seat_tokens.save, token, by_address=is_old_host))
        if writes:
            self._flush()
        is_milestone = any(isinstance(each, Append) and each.is_milestone for each in writes)
        if is_milestone and (journal := self._journals.get(self._in_play)):
            journal.sync_soon()

    def _append(self, append: Append) -> None:
        self._write_record_file(append)
        if append.starts_match and self._hosting:
            hosting = replace(self._hosting, record_file=self._record_path())
            self._in_play = append.starts_match
            self._journals[self._in_play] = Journal.begin(self._home, hosting, append.data)
        elif journal := self._journals.get(self._in_play):
            journal.append(append.data)

    def _checkpoint(self, checkpoint: Checkpoint) -> None:
        if journal := self._journals.get(checkpoint.match_id):
            pause = {"paused_by": checkpoint.paused_by, "small_window": checkpoint.small_window}
            journal.update(
                replace(
                    journal.hosting,
                    tokens=checkpoint.tokens,
                    owed=checkpoint.owed,
                    is_over=checkpoint.is_over,
                    own=journal.hosting.own if checkpoint.own is None else checkpoint.own,
                    table=checkpoint.table or journal.hosting.table,
                    **pause,
                )
            )
        (self._at_result.add if checkpoint.holds_score else self._at_result.discard)(checkpoint.match_id)

    def _record_path(self) -> bytes | None:
        return os.fsencode(self._record_file.path) if self._record_file else None

    def _write_record_file(self, append: Append) -> None:
        if (record_file := self._record_file) is None:
            return
        try:
            (record_file.begin if append.starts_match else record_file.append)(append.data)
        except OSError as error:
            self._record_file = None
            self._report(Problem("disk.record_failed", file=record_file.path, cause=files.cause(error)))

    def _finish(self, finished: Finished) -> None:
        try:
            record = read_record(finished.record, GAMES, "")
        except WrongInput:
            raise Problem("join.bad_record") from None
        if record.winner is None:
            raise Problem("join.bad_record")
        if self._hosting is None and record.start.match_id not in self._filed:
            self._write_record_file(Append(record.data, record.start.match_id))
        self._file(record, finished.names, True)

    def _file(self, record: Record, names: dict[int, str], is_news: bool) -> None:
        from spitnet.store import statistics  # SQLite is not needed for the first screen

        match_id, players = record.start.match_id, record.start.players
        figures = record.figures
        filed = Filed(
            match_id,
            players[record.winner or 0].name,
            MatchFigures(figures, played_us=record.played_us, has_replay=bool(names)),
            record if names else None,
        )
        assisted = record.assisted - record.resigned.keys()
        people = {seat: names[seat] for seat in range(len(players)) if seat in names.keys() - assisted}

        def count() -> None:
            ways = {name: way for name, way in record.game.bests.items() if name not in record.game.unpraised}
            try:
                if (bests := statistics.merge(self._home, match_id, ways)) and is_news:
                    self._report(replace(filed, figures=replace(filed.figures, bests=bests)))
            except Problem as problem:
                self._report(problem)

        def add_statistics() -> None:
            for seat, name in people.items():
                statistics.add(self._home, record, seat, name, figures[seat])
            self._background.submit(count)

        self._filed.add(match_id)
        if is_news:
            self._report(filed)
        if names:  # a host who only watched may not see the hidden cards, even afterwards
            self._do(match_id, partial(records.keep, self._home, record))
        if people:
            self._do(match_id, add_statistics)

    def _do(self, match_id: bytes, chore: Callable[[], None]) -> None:
        self._chores.append((match_id, chore))
        with self._warn_on_disk_error():
            chore()
            self._chores.pop()

    def _flush(self) -> None:
        for match_id, journal in list(self._journals.items()):
            with self._warn_on_disk_error():
                if self._is_spent(match_id, journal.hosting):
                    self._journals.pop(match_id).close(discard=True)
                elif journal.is_behind:
                    journal.flush()
            if match_id in self._journals and journal.hosting.is_over and not journal.has_the_end:
                with self._warn_on_disk_error():
                    journal.withdraw()  # or `resume` would play the end again, perhaps to another winner

    def _is_spent(self, match_id: bytes, hosting: Hosting) -> bool:
        is_kept = match_id in self._filed and match_id not in dict(self._chores)
        return hosting.is_over and is_kept and not hosting.owed and match_id not in self._at_result

    def retry(self, now: int) -> None:
        if self._has_warned and now >= self._retry_at:
            self._retry_at = now + RETRY_EVERY_US
            self._catch_up()

    def _catch_up(self) -> None:
        chores, self._chores = self._chores, []
        for match_id, chore in chores:
            self._do(match_id, chore)
        self._flush()

    def close(self) -> None:
        self._catch_up()
        self._background.shutdown()
        for journal in self._journals.values():
            journal.close()
        if self._seat_tokens:
            self._seat_tokens.release()
