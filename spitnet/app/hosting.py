"""Builds a host's storage, and its table from a journal. Nothing here needs a socket or a screen."""

import os
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES
from spitnet.host import results
from spitnet.host.match import Match
from spitnet.host.results import Result
from spitnet.host.seating import resumed_seating
from spitnet.host.table import Table
from spitnet.protocol.writes import Checkpoint
from spitnet.store import unfinished
from spitnet.store.journal import Contents, Hosting
from spitnet.store.records import RecordFile
from spitnet.text.problem import Problem


def open_storage(
    home: Path, hosting: Hosting, record_file: RecordFile | None, background: Executor | None = None
) -> tuple[Storage, list[Result]]:
    """A table that listens also takes on the results that this machine's earlier tables still owe."""
    storage, owed = Storage(home, record_file, hosting=hosting, background=background), []
    for each in unfinished.claim_owing(home) if hosting.port else ():
        with suppress(Problem):  # `spitnet resume` says what is wrong with it
            contents = each.read(GAMES)
            if contents.record.winner is not None:
                tokens = dict(contents.hosting.tokens)
                storage.inherit(each.reopen(contents), contents.record)
                owed.append(
                    results.inherited(contents.record, {seat: tokens[seat] for seat in contents.hosting.owed})
                )
                continue
        each.release()
    return storage, owed


def resumed_record_file(contents: Contents) -> RecordFile | None:
    path = contents.hosting.record_file
    return RecordFile.resumed(Path(os.fsdecode(path)), contents.record) if path else None


def resumed_table(
    contents: Contents, inherited: list[Result], *, level: int | None, now: int, rng: Random, speed: float = 1
) -> Table[Any, Any]:
    hosting, record = contents.hosting, contents.record
    checkpoint = Checkpoint(
        record.start.match_id, hosting.tokens, hosting.owed, hosting.paused_by, hosting.small_window
    )
    seating = resumed_seating(record, hosting.own, checkpoint, level, now)
    match = Match(
        record.game,
        record.start.opening,
        seating,
        now=now,
        rng=rng,
        secrets=rng,
        speed=speed,
        resuming=record,
    )
    return Table(match, seating, now, rng, inherited)
