"""Results, one row for each person in each match. SQLite lets two processes finish together."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from typing import Any, Final

import msgspec

from spitnet.games.seam import Figures
from spitnet.store import files
from spitnet.sync.record import Record
from spitnet.text.problem import Problem

STATISTICS_VERSION: Final = 1
RECENT_MATCHES: Final = 30
# The figures that have a personal best, and which way is better.
BESTS: Final = {"reaction_ms": min, "moves_per_minute": max}


class Row(msgspec.Struct, frozen=True):
    name: str
    game: str
    variant: dict[str, int | str]  # quickest wins are compared only among matches of one kind
    won: bool
    seconds: float
    opponents: tuple[tuple[str, int | None], ...]  # each a name and, for the computer, a level
    figures: Figures


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = files.data_folder("statistics.sqlite")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=10)) as database, database:
            (version,) = database.execute("pragma user_version").fetchone()
            if version > STATISTICS_VERSION:
                raise Problem("record.newer", file=path)
            if version == 0:
                database.execute("create table if not exists results (id primary key, finished, row)")
                database.execute(f"pragma user_version = {STATISTICS_VERSION}")
            yield database
    except (OSError, sqlite3.Error, msgspec.DecodeError) as error:
        raise Problem("stats.unusable", file=path, cause=error) from None


def _rows(database: sqlite3.Connection, but_for: str = "") -> list[Row]:
    found = database.execute("select row from results where id != ? order by finished", (but_for,))
    return [msgspec.json.decode(row, type=Row) for (row,) in found]


def add(record: Record, seat: int, figures: Figures) -> set[str]:
    """Returns the figures that beat this player's earlier best. A match is counted only once."""
    players, key = record.start.players, f"{record.start.match_id.hex()}-{seat}"
    played_us = sum(step.at - before.at for before, step in pairwise(record.steps) if not step.resumed)
    opponents = tuple(
        (player.name, record.levels[other]) for other, player in enumerate(players) if other != seat
    )
    name, has_won = players[seat].name, record.winner == seat
    row = Row(name, record.game.name, _variant(record), has_won, played_us / 1e6, opponents, figures)
    with _database() as database:
        database.execute(
            "insert or ignore into results values (?, ?, ?)", (key, time.time(), msgspec.json.encode(row))
        )
        earlier = [other for other in _rows(database, but_for=key) if other.name == row.name]
    before, after = _bests(earlier), _bests([*earlier, row])
    return {figure for figure in before if after[figure] != before[figure]}


def _variant(record: Record) -> dict[str, Any]:
    facts = record.game.headline(record.start.opening)
    if len(record.start.players) > 2:
        facts["players"] = len(record.start.players)
    if record.start.fixed:
        facts["fixed"] = record.start.fixed
    return facts


def _values(rows: list[Row], figure: str) -> list[int]:
    return [value for row in rows if (value := row.figures.get(figure))]


def _bests(rows: list[Row]) -> dict[str, int]:
    return {figure: best(values) for figure, best in BESTS.items() if (values := _values(rows, figure))}


def summary() -> dict[str, Any]:
    rows: list[Row] = []
    if files.data_folder("statistics.sqlite").exists():
        with _database() as database:
            rows = _rows(database)
    names = dict.fromkeys(row.name for row in reversed(rows))
    players = [_player(name, [row for row in rows if row.name == name]) for name in names]
    return {"version": STATISTICS_VERSION, "players": players}


def _player(name: str, rows: list[Row]) -> dict[str, Any]:
    opponents: dict[tuple[str, str, int | None], list[bool]] = {}
    quickest: dict[object, Row] = {}
    for row in rows:
        for rival, level in dict.fromkeys(("" if level else rival, level) for rival, level in row.opponents):
            opponents.setdefault((row.game, rival, level), []).append(row.won)
        kind = row.game, *row.variant.items()
        if row.won and row.seconds <= quickest.get(kind, row).seconds:
            quickest[kind] = row
    return {
        "name": name,
        **_score([row.won for row in rows]),
        "opponents": [
            {"game": game, "name": rival or None, "level": level, **_score(results)}
            for (game, rival, level), results in opponents.items()
        ],
        "best": _bests(rows),
        "quickest_wins": [
            {"game": row.game, "variant": row.variant, "seconds": round(row.seconds, 1)}
            for row in quickest.values()
        ],
        "recent_reaction_ms": _values(rows, "reaction_ms")[-RECENT_MATCHES:],
    }


def _score(results: list[bool]) -> dict[str, int]:
    return {"wins": results.count(True), "losses": results.count(False)}
