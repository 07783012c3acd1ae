"""Results, one row for each person in each match.

A row goes first to a small file of its own, and from there into SQLite, which lets two processes
finish together. So a locked database holds up no table, and loses no row.
"""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec

from spitnet.netcode.interface import MAX_SEATS
from spitnet.protocol.record import Record
from spitnet.rules.game import AnyGame, Bests, Figures
from spitnet.store import daily, files
from spitnet.text.problem import Problem

STATISTICS_VERSION: Final = 1
RECENT_MATCHES: Final = 30
# Quitting waits for a merge, so a merge soon gives up on a locked database.
MERGE_PATIENCE_S: Final = 0.5
READ_PATIENCE_S: Final = 10


class Row(msgspec.Struct, frozen=True):
    name: str
    game: str
    variant: dict[str, bool | int | str]  # quickest wins are compared only among matches of one kind
    won: bool
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
    opponents: tuple[tuple[str, int | None], ...]  # each a name and, for the computer, a level
    figures: Figures
    may_set_best: bool = True
    is_cut_short: bool = False  # somebody resigned, or a party ran out of time
    is_practice: bool = False  # the computer may have been slowed down

    @property
    def is_ranked(self) -> bool:
        return self.may_set_best and "fixed" not in self.variant


class Pending(msgspec.Struct, frozen=True):
    version: int
    key: str
    finished: float
    row: Row


class _Busy(Problem):
    pass


@contextmanager
def _database(home: Path, patience_s: float) -> Iterator[sqlite3.Connection]:
    path = home / "statistics.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=patience_s)) as database, database:
            (version,) = database.execute("pragma user_version").fetchone()
            if version > STATISTICS_VERSION:
                raise Problem("record.newer", file=path)
            if version == 0:
                database.execute("create table if not exists results (id primary key, finished, row)")
                database.execute(f"pragma user_version = {STATISTICS_VERSION}")
            yield database
    except (OSError, sqlite3.Error, msgspec.DecodeError) as error:
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        raise (_Busy if is_busy else Problem)("stats.unusable", file=path, cause=error) from None


def _rows(database: sqlite3.Connection) -> dict[str, Row]:
    """One that can't be read is left as it is, and hides no other."""
    rows = {}
    database.text_factory = lambda text: text.decode(errors="replace")
    for key, row in database.execute("select id, cast(row as blob) from results order by finished"):
        with suppress(msgspec.DecodeError, TypeError, UnicodeDecodeError):
            rows[key] = msgspec.json.decode(row, type=Row)
    return rows


def _pending(home: Path) -> dict[Path, Pending]:
    found = {}
    for path in (home / "statistics.pending").glob("*.json"):
        with suppress(OSError, msgspec.DecodeError):  # another spitnet may have just merged it
            found[path] = msgspec.json.decode(path.read_bytes(), type=Pending)
    known = [(path, each) for path, each in found.items() if each.version <= STATISTICS_VERSION]
    return dict(sorted(known, key=lambda item: item[1].finished))


def add(
    home: Path, record: Record, seat: int, name: str, figures: Figures, *, is_practice: bool = False
) -> None:
    """`name` is the player's own, without any number that the table gave it. A match counts only once."""
    players, key = record.start.players, f"{record.start.match_id.hex()}-{seat}"
    opponents = tuple(
        (player.name, record.levels[other]) for other, player in enumerate(players) if other != seat
    )
    has_won = record.winner == seat and seat not in record.resigned
    may_set_best = not (record.start.fixed or record.resigned or record.game.is_handicapped(record.state))
    row = Row(
        name,
        record.game.name,
        _variant(record),
        has_won,
        record.played_us / 1e6,
        opponents,
        figures,
        may_set_best,
        bool(record.resigned) or record.is_time_up,
        is_practice,
    )
    pending = Pending(STATISTICS_VERSION, key, time.time(), row)
    files.replace_whole(home / "statistics.pending" / f"{key[-64:]}.json", msgspec.json.encode(pending))


def merge(home: Path, match_id: bytes, ways: Bests) -> frozenset[tuple[int, str]]:
    """Moves the pending rows into the database. Returns each seat and figure for which a match set a best."""
    pending = _pending(home)
    try:
        with _database(home, MERGE_PATIENCE_S) as database:
            values = [(each.key, each.finished, msgspec.json.encode(each.row)) for each in pending.values()]
            database.executemany("insert or ignore into results values (?, ?, ?)", values)
            rows = _rows(database)
    except _Busy:
        return frozenset()  # the next match's merge takes them
    for path in pending:
        with suppress(OSError):
            path.unlink()
    bests = set()
    for seat in range(MAX_SEATS):
        if (row := rows.get(f"{match_id.hex()}-{seat}")) and row.is_ranked:
            others = [each for each in rows.values() if each.name == row.name and each.is_ranked]
            before, after = _bests([each for each in others if each is not row], ways), _bests(others, ways)
            bests |= {(seat, figure) for figure in before if after[figure] != before[figure]}
    return frozenset(bests)


def _variant(record: Record) -> dict[str, Any]:
    facts = record.game.headline(record.start.opening)
    facts.pop("handicap", None)
    if (handicap := record.game.handicap(record.state)) and handicap.step:
        facts["handicap"] = str(handicap.step)
    if len(record.start.players) > 2:
        facts["players"] = len(record.start.players)
    if record.start.fixed:
        facts["fixed"] = record.start.fixed
    return facts


def _values(rows: list[Row], figure: str) -> list[int]:
    return [value for row in rows if (value := row.figures.get(figure))]


def _bests(rows: list[Row], ways: Bests) -> dict[str, int]:
    # The first release let a fixed deal set a best. That stands only until a real match replaces it.
    rows = [row for row in rows if row.is_ranked] or [row for row in rows if row.may_set_best]
    return {figure: best(values) for figure, best in ways.items() if (values := _values(rows, figure))}


def _all_rows(home: Path, patience_s: float) -> list[Row]:
    pending, merged = _pending(home), {}
    if (home / "statistics.sqlite").exists():
        with _database(home, patience_s) as database:
            merged = _rows(database)
    return [*merged.values(), *(each.row for each in pending.values() if each.key not in merged)]


def levels_beaten(home: Path, name: str) -> set[tuple[str, int]]:
    """Each game and level: with no handicap or fixed deal, and against computer players alone."""
    return {
        (row.game, level)
        for row in _all_rows(home, MERGE_PATIENCE_S)
        if row.name == name and row.won and row.is_ranked and not row.is_practice
        if (level := min((level or 0 for _, level in row.opponents), default=0))
    }


def summary(home: Path, games: Mapping[str, AnyGame]) -> dict[str, Any]:
    rows = [row for row in _all_rows(home, READ_PATIENCE_S) if row.game in games]
    names = dict.fromkeys(row.name for row in reversed(rows))
    ways = {figure: best for game in games.values() for figure, best in game.bests.items()}
    players = [_player(name, [row for row in rows if row.name == name], ways) for name in names]
    return {"version": STATISTICS_VERSION, "players": players, "daily": daily.summary(home, date.today())}


def _player(name: str, rows: list[Row], ways: Bests) -> dict[str, Any]:
    opponents: dict[tuple[str, str, int | None], list[Row]] = {}
    quickest: dict[object, Row] = {}
    for row in rows:
        for rival, level in dict.fromkeys(("" if level else rival, level) for rival, level in row.opponents):
            opponents.setdefault((row.game, rival, level), []).append(row)
        kind = row.game, *row.variant.items()
        counts = not row.is_cut_short and "handicap" not in row.variant
        if row.won and counts and row.seconds <= quickest.get(kind, row).seconds:
            quickest[kind] = row
    return {
        "name": name,
        **_split_score(rows),
        "opponents": [
            {"game": game, "name": rival or None, "level": level, **_split_score(results)}
            for (game, rival, level), results in opponents.items()
        ],
        "best": _bests(rows, ways),
        "quickest_wins": [
            {"game": row.game, "variant": row.variant, "seconds": round(row.seconds, 1)}
            for row in quickest.values()
        ],
        "recent_reaction_ms": _values(rows, "reaction_ms")[-RECENT_MATCHES:],
    }


def _score(rows: list[Row]) -> dict[str, int]:
    wins = sum(row.won for row in rows)
    return {"wins": wins, "losses": len(rows) - wins}


def _split_score(rows: list[Row]) -> dict[str, Any]:
    """The totals, and the same again by kind of match."""
    kinds = [next((kind for kind in ("handicap", "fixed") if kind in row.variant), "plain") for row in rows]
    by_kind = {
        kind: [row for row, its in zip(rows, kinds, strict=True) if its == kind]
        for kind in ("plain", "handicap", "fixed")
    }
    return {**_score(rows), **{kind: _score(each) for kind, each in by_kind.items()}}
