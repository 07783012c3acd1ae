"""The daily round: one small file for each day, which is made as that day's first cards are dealt."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct

from spitnet.protocol.record import Record
from spitnet.store import files

DAILY_VERSION: Final = 1
DAY: Final = timedelta(days=1)


class Result(Struct, frozen=True):
    level: int
    won: bool
    margin: int | None  # in cards. None after a resignation
    seconds: Annotated[int, Meta(ge=0)]
    reaction_ms: int | None


class Try(Struct, frozen=True):
    version: int
    match: str
    result: Result | None = None


def _path(home: Path, day: date) -> Path:
    return home / "daily" / f"{day}.json"


def first_try(home: Path, day: date) -> Try | None:
    try:
        return msgspec.json.decode(_path(home, day).read_bytes(), type=Try)
    except (OSError, msgspec.DecodeError):
        return None


def is_first_try(home: Path, day: date, match: bytes) -> bool:
    """Or would be, if it began now."""
    return (first := first_try(home, day)) is None or first.match == match.hex()


def days_played(home: Path) -> set[date]:
    """Won or lost, as long as the first try was finished."""
    days = set()
    for path in (home / "daily").glob("*.json"):
        with suppress(ValueError):
            if (found := first_try(home, day := date.fromisoformat(path.stem))) and found.result:
                days.add(day)
    return days


def run_up_to(last: date, days: Collection[date]) -> int:
    length = 0
    while last - length * DAY in days:
        length += 1
    return length


def summary(home: Path, today: date) -> dict[str, int]:
    """A run is alive until today is over. After a flight west, its last day may be tomorrow."""
    days = days_played(home)
    return {
        "run": max(run_up_to(today + offset * DAY, days) for offset in (-1, 0, 1)),
        "longest_run": max((run_up_to(day, days) for day in days if day + DAY not in days), default=0),
        "days": len(days),
    }


class DailyTable:
    """Follows the matches at a table that was opened for one day's deal. Its person has seat 0."""

    def __init__(self, home: Path, day: date, margin: Callable[[Any], int], *, is_practice: bool) -> None:
        self._home, self.day, self._margin, self._is_practice = home, day, margin, is_practice
        self._counted: Result | None = None
        self._practised: Result | None = None

    def is_practice(self, match: bytes) -> bool:
        return self._is_practice or not is_first_try(self._home, self.day, match)

    def begin(self, record: Record) -> None:
        if not self._is_practice and first_try(self._home, self.day) is None:
            self._write(record, None)

    def finish(self, record: Record) -> None:
        if record.winner is None:
            return
        result = Result(
            record.levels[1] or 0,
            record.winner == 0,
            None if record.resigned else self._margin(record.state),
            round(record.played_us / 1e6),
            record.figures[0].get("reaction_ms"),
        )
        if self.is_practice(record.start.match_id):
            self._practised = result
        else:
            self._counted = result
            self._write(record, result)

    def to_share(self) -> tuple[Result, int | None] | None:
        """A result, with its run of days unless it was practice. That of the day stands in for none."""
        if self._practised and not self._counted:
            return self._practised, None
        first = None if self._is_practice else first_try(self._home, self.day)
        result = self._counted or (first.result if first else None)
        return (result, run_up_to(self.day, days_played(self._home) | {self.day})) if result else None

    def _write(self, record: Record, result: Result | None) -> None:
        data = msgspec.json.encode(Try(DAILY_VERSION, record.start.match_id.hex(), result))
        files.replace_whole(_path(self._home, self.day), data)
