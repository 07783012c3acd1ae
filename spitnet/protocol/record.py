"""The record of a match, which is also its journal: entries that are only ever appended.

Moves are stored as actions and replayed through the rules. Whatever chance decided is stored as
the state that it led to, so reading needs no random generator.
"""

import zlib
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, Final, Generic

from msgspec import Struct

from spitnet.netcode.interface import Action, Micros, Rejection, SeatNumber, State
from spitnet.protocol import wire
from spitnet.rules.game import AnyGame, Figures, Step
from spitnet.rules.room import Fixed, Level, Player
from spitnet.text.problem import WrongInput

SIGNATURE: Final = b"spitnet record\n"
# Version 2 is for a match under rules that the first release lacks, which it would take for damage.
RECORD_VERSION: Final = 2
# A usual match takes about 40 kB.
MAX_RECORD_BYTES: Final = 8 * 2**20
_PREFIX_BYTES: Final = 12


class Entry(Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="kind"):
    pass


class Format(Entry, frozen=True):
    """Comes first, and keeps this shape in every version."""

    version: int
    game: str


class Start(Entry, Generic[State], frozen=True):
    match_id: bytes
    players: tuple[Player, ...]
    hosted: tuple[SeatNumber, ...]  # the seats that are played on the host's machine
    opening: State
    fixed: Fixed | None = None


class Decided(Entry, Generic[Action], frozen=True):
    at: Micros
    seat: SeatNumber
    stamp: Micros
    action: Action
    rejection: str | None = None
    rival: SeatNumber | None = None
    margin_us: Micros | None = None


class Advanced(Entry, Generic[State], frozen=True):
    at: Micros
    state: State


class Resumed(Entry, frozen=True):
    """Play goes on after a break."""

    at: Micros
    levels: tuple[Level | None, ...]  # of the computer, in each seat that it now plays
    hosted: tuple[SeatNumber, ...]


class Resigned(Entry, frozen=True):
    """Next comes the state in which the other seat has won, or else the computer plays this one out."""

    at: Micros
    seat: SeatNumber


class Record(Struct, frozen=True):
    game: AnyGame
    start: Start[Any]
    steps: list[Step[Any, Any]]
    levels: tuple[int | None, ...]  # of the computer in each seat at the end
    hosted: tuple[int, ...]  # at the end
    assisted: frozenset[int]  # seats that the computer played at any time
    data: bytes  # without any torn last entry
    resigned: dict[int, int]  # each seat that did, and after how many steps

    @property
    def state(self) -> Any:
        return self.steps[-1].after if self.steps else self.start.opening

    @property
    def winner(self) -> int | None:
        return self.game.winner(self.state)

    @property
    def duration_us(self) -> int:
        return self.steps[-1].at if self.steps else 0

    @property
    def played_us(self) -> int:
        """Without the pauses."""
        return sum(step.at - before.at for before, step in pairwise(self.steps) if not step.resumed)

    @property
    def figures(self) -> list[Figures]:
        return [self.game.tally(self.steps, seat) for seat in range(len(self.start.players))]


def checksummed(entry: Struct) -> bytes:
    """An entry as bytes. The length has its own checksum, so that damage isn't taken for a cut-short file."""
    body = wire.pack(entry)
    length = len(body).to_bytes(4)
    return length + zlib.crc32(length).to_bytes(4) + zlib.crc32(body).to_bytes(4) + body


def checked_entries(data: bytes, start: int) -> Iterator[tuple[bytes, int]]:
    """Each whole entry, and where it ends. A power cut can leave zeros in place of the last ones."""
    written = len(data.rstrip(b"\0"))
    while start + _PREFIX_BYTES <= written:
        length, length_sum, body_sum = (data[start + at : start + at + 4] for at in (0, 4, 8))
        if zlib.crc32(length) != int.from_bytes(length_sum):
            raise wire.Malformed("bad length")
        end = start + _PREFIX_BYTES + int.from_bytes(length)
        body = data[start + _PREFIX_BYTES : end]
        if end > len(data) or zlib.crc32(body) != int.from_bytes(body_sum):
            if end > written:
                return
            raise wire.Malformed("bad entry")
        yield body, end
        start = end


def read_record(data: bytes, games: Mapping[str, AnyGame], file: str) -> Record:
    if not data.startswith(SIGNATURE):
        raise WrongInput("record.not_one", file=file)
    try:
        entries = checked_entries(data, len(SIGNATURE))
        form = wire.unpack(next(entries)[0], {"format": Format})
        if form is None:
            raise wire.Malformed("no format")
        if form.version > RECORD_VERSION or form.game not in games:
            raise WrongInput("record.newer", file=file)
        return _replayed(games[form.game], data, entries)
    except (wire.Malformed, StopIteration):
        raise WrongInput("record.damaged", file=file) from None


def _replayed(game: AnyGame, data: bytes, entries: Iterator[tuple[bytes, int]]) -> Record:
    kinds = {
        "decided": wire.of(Decided, game.action_type),
        "advanced": wire.of(Advanced, game.state_type),
        "resumed": Resumed,
        "resigned": Resigned,
    }
    body, end = next(entries)
    start = wire.unpack(body, {"start": wire.of(Start, game.state_type)})
    if (
        start is None
        or not game.is_possible(start.opening)
        or game.seats(start.opening) != len(start.players)
    ):
        raise wire.Malformed("an impossible start")

    state, hosted = start.opening, start.hosted
    steps: list[Step[Any, Any]] = []
    resigned = {}
    levels = tuple(player.level for player in start.players)
    assisted = {seat for seat, level in enumerate(levels) if level}
    for body, end in entries:  # noqa: B007 - the last `end` is where the whole entries stop
        if (entry := wire.unpack(body, kinds)) is None:
            continue
        if isinstance(entry, Resigned):
            if entry.seat >= len(start.players):
                raise wire.Malformed("no such seat")
            resigned[entry.seat] = len(steps)
            continue
        steps.append(_step(game, state, entry))
        state = steps[-1].after
        if isinstance(entry, Resumed):
            levels, hosted = entry.levels, entry.hosted
            assisted |= {seat for seat, level in enumerate(levels) if level}
        if not len(levels) == game.seats(state) == len(start.players):
            raise wire.Malformed("a change in the number of seats")
    return Record(game, start, steps, levels, hosted, frozenset(assisted), data[:end], resigned)


def _step(game: AnyGame, state: Any, entry: Decided[Any] | Advanced[Any] | Resumed) -> Step[Any, Any]:
    if isinstance(entry, Resumed):
        return Step(state, state, entry.at, resumed=True)
    if isinstance(entry, Advanced):
        if not game.is_possible(entry.state):
            raise wire.Malformed("an impossible state")
        return Step(state, entry.state, entry.at)
    if max(entry.seat, entry.rival or 0) >= game.seats(state):
        raise wire.Malformed("no such seat")
    after = state if entry.rejection else game.apply(state, entry.seat, entry.action)
    if isinstance(after, Rejection):
        raise wire.Malformed("an illegal move")
    return Step(
        state,
        after,
        entry.at,
        entry.seat,
        entry.action,
        entry.stamp,
        entry.rejection,
        entry.rival,
        entry.margin_us,
    )


def events(record: Record) -> Iterator[dict[str, object]]:
    """The lines of `replay --json`."""
    game, names = record.game, [player.name for player in record.start.players]
    yield {"event": "match", "game": game.name, "players": names, **game.headline(record.start.opening)}
    for number, step in enumerate(record.steps):
        yield from ({"event": "resign", "seat": seat} for seat, at in record.resigned.items() if at == number)
        yield from game.report(step)
    if record.winner is not None:
        yield {"event": "end", "winner": record.winner}
