"""Builds a host and its storage, new or from a journal. Nothing here needs a socket or a screen."""

import os
from collections.abc import Mapping
from concurrent.futures import Executor
from pathlib import Path

from msgspec.structs import replace

from spitnet.app.setup import PlayOptions
from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES
from spitnet.protocol.writes import Debt
from spitnet.store import owed, unfinished
from spitnet.store.journal import Contents, Hosting, Journal
from spitnet.store.records import RecordFile
from spitnet.store.unfinished import Unfinished


def debts(home: Path, hosting: Hosting) -> Mapping[Debt, bytes]:
    """A table that listens takes on the records that this machine's earlier tables still owe."""
    if hosting.port is None:
        return {}
    if any(home.glob("unfinished/*.journal")):
        unfinished.tidy(home, GAMES)
    return owed.load(home)


def with_options(hosting: Hosting, options: PlayOptions) -> Hosting:
    path = options.results_file
    return replace(
        hosting,
        has_web=hosting.has_web and options.has_web,
        results_file=os.fsencode(path.absolute()) if path else hosting.results_file,
        is_practice=hosting.is_practice or options.is_practice,
    )


def resumed_storage(
    table: Unfinished,
    contents: Contents,
    hosting: Hosting,
    record_file: RecordFile | None,
    background: Executor | None = None,
) -> Storage:
    if record_file is None and (path := contents.hosting.record_file):
        record_file = RecordFile.resumed(Path(os.fsdecode(path)), next(iter(contents.records.values()), None))
    journal = Journal(table.path.with_suffix(".table"), hosting, table.lock)
    storage = Storage(table.path.parents[1], record_file, journal=journal, background=background)
    storage.resume(contents.records.values())
    return storage
