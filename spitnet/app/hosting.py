"""Builds a host's storage, and its table from a journal. Nothing here needs a socket or a screen."""

import os
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from random import Random

from msgspec.structs import replace

from spitnet.app.storage import Storage
from spitnet.games.registry import GAMES
from spitnet.host import results
from spitnet.host.match import Match
from spitnet.host.results import Result
from spitnet.host.seating import Seating, resumed_seating
from spitnet.host.table import Table
from spitnet.protocol.writes import Checkpoint
from spitnet.rules.room import VACANT, Fixed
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
                storage.inherit(each.reopen(contents), contents.record)
                owed.append(_result(contents))
                continue
        each.release()
    return storage, owed


def resumed_record_file(contents: Contents) -> RecordFile | None:
    path = contents.hosting.record_file
    return RecordFile.resumed(Path(os.fsdecode(path)), contents.record) if path else None


def resumed_table(
    contents: Contents, inherited: list[Result], *, level: int | None, now: int, rng: Random, speed: float = 1
) -> Table:
    was, record = contents.hosting, contents.record
    pause = was.paused_by, was.small_window
    saved = Checkpoint(
        record.start.match_id, was.tokens, was.owed, *pause, was.is_over, own=was.own, table=was.table
    )
    if not (was.table and was.table.is_in_lobby):
        seating = resumed_seating(record, saved, level, now)
        opening = record.start.opening
        match = Match(
            record.game, opening, seating, now=now, rng=rng, secrets=rng, speed=speed, resuming=record
        )
        return Table(match, seating, now, rng, inherited)
    game = GAMES[was.table.setup.game]
    fixed: Fixed | None = "deal" if was.table.has_fixed_deal and game is record.game else None
    opening = game.opening(was.table.setup.options)
    if fixed:  # the handicap may have changed since that match
        handicapping, dealt = game.handicapping, record.start.opening
        opening = handicapping.given(dealt, game.handicap(opening)) if handicapping else dealt
    levels = tuple(level for person in was.table.people if person.is_local)
    seating = Seating((VACANT,) * game.seats(opening), was.table, levels)
    match = Match(game, opening, seating, now=now, rng=rng, secrets=rng, speed=speed, fixed=fixed)
    table = Table(match, seating, now, rng, inherited)
    table.ledger.add(replace(_result(contents), is_inherited=False))
    return table


def _result(contents: Contents) -> Result:
    tokens = dict(contents.hosting.tokens)
    return results.inherited(contents.record, {seat: tokens[seat] for seat in contents.hosting.owed})
