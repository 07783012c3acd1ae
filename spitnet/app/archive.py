"""Everything that a table leaves on disk. A disk that fails costs one warning, and play goes on."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from spitnet.games.catalogue import GAMES
from spitnet.store import files, records
from spitnet.store.journal import Hosting, Journal, Unfinished
from spitnet.store.records import RecordFile
from spitnet.store.tokens import SeatTokens
from spitnet.sync.end import End
from spitnet.sync.guest import Guest
from spitnet.sync.messages import CLAIMS
from spitnet.sync.record import Page, read_record
from spitnet.text.problem import Problem, WrongInput
from spitnet.ui.scene import Result


class Archive:
    def __init__(
        self,
        record_file: RecordFile | None,
        *,
        hosting: Callable[[bytes | None], Hosting] | None = None,
        seat_tokens: SeatTokens | None = None,
    ) -> None:
        self.warnings: list[Problem] = []
        self._record_file, self._hosting, self._seat_tokens = record_file, hosting, seat_tokens
        self._journal: Journal | None = None
        self._has_warned = self._is_kept = False

    @contextmanager
    def _sparing_the_match(self) -> Iterator[None]:
        try:
            yield
        except (OSError, Problem) as error:
            if not self._has_warned:
                failure = (
                    error if isinstance(error, Problem) else Problem("disk.failed", cause=files.cause(error))
                )
                self.warnings.append(failure)
            self._has_warned = True

    def resume(self, unfinished: Unfinished) -> None:
        with self._sparing_the_match():
            self._journal = unfinished.reopen()
        self._write_record_file(Page(unfinished.record.data, starts_match=True))

    def write(self, pages: list[Page]) -> None:
        for page in pages:
            self._write_record_file(page)
            if page.starts_match:
                self._retire_journal(discard=self._is_kept)
            with self._sparing_the_match():
                self._write_journal(page)

    def _write_journal(self, page: Page) -> None:
        if page.starts_match and self._hosting:
            path = os.fsencode(self._record_file.path) if self._record_file else None
            self._journal, self._is_kept = Journal.begin(self._hosting(path), page.data), False
        elif self._journal:
            try:
                self._journal.append(page.data)
            except OSError:
                self._retire_journal(discard=False)  # an entry after a torn one would spoil it all
                raise
            if page.is_milestone:
                self._journal.sync_soon()

    def _write_record_file(self, page: Page) -> None:
        if (record_file := self._record_file) is None:
            return
        try:
            (record_file.begin if page.starts_match else record_file.append)(page.data)
        except OSError as error:
            self._record_file = None
            self.warnings.append(
                Problem("disk.record_failed", file=record_file.path, cause=files.cause(error))
            )

    def finish(self, end: End, data: bytes) -> Result:
        """Files a finished match. Its journal stays until every guest has the record."""
        try:
            record = read_record(data, GAMES, "")
        except WrongInput:
            raise Problem("join.bad_record") from None
        figures = [record.game.tally(record.steps, seat) for seat in range(len(record.start.players))]
        if isinstance(end, Guest):
            self._write_record_file(Page(data, starts_match=True))
        with self._sparing_the_match():
            records.keep(record)
            self._is_kept = True
        bests = set()
        for seat in sorted(set(end.own) & set(range(len(figures))) - record.assisted):
            from spitnet.store import statistics  # SQLite is not needed for the first screen

            with self._sparing_the_match():
                bests |= {(seat, figure) for figure in statistics.add(record, seat, figures[seat])}
        return Result(figures, bests)

    def keep_up(self, end: End) -> None:
        if self._is_kept and end.is_settled:
            self._retire_journal(discard=True)
        if self._seat_tokens and isinstance(end, Guest) and end.replicas and (token := end.handshake.token):
            with self._sparing_the_match():
                self._seat_tokens.save(token, by_address=CLAIMS not in end.handshake.features)

    def _retire_journal(self, *, discard: bool) -> None:
        journal, self._journal = self._journal, None
        with self._sparing_the_match():
            if journal:
                (journal.discard if discard else journal.close)()

    def close(self, *, is_for_good: bool) -> None:
        """A host that was stopped keeps even a finished journal, to serve a guest who missed the end."""
        self._retire_journal(discard=self._is_kept and is_for_good)
        if self._seat_tokens:
            self._seat_tokens.release()
