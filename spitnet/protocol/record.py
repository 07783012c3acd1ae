"""The record of a match: entries that are only ever appended.

Moves are stored as actions and replayed through the rules. Whatever chance decided is stored as
the state that it led to, so reading needs no random generator.
"""

import zlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, Final, Generic, Self

from msgspec import Struct

from spitnet.netcode.interface import Action, Micros, Rejection, SeatNumber, State
from spitnet.protocol import wire
from spitnet.rules.game import AnyGame, Figures, Step
from spitnet.rules.room import Fixed, Level, Player
from spitnet.text.problem import WrongInput

SIGNATURE: Final = b"spitnet record\n"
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
    timed_out: bool = False  # it kept the others waiting


class TimeUp(Entry, frozen=True):
    """A party's clock has run out. Next comes the state in which whoever had least to go has won."""

    at: Micros


Happening = Decided[Any] | Advanced[Any] | Resumed | Resigned | TimeUp


class Record(Struct, dict=True):
    game: AnyGame
    start: Start[Any]
    steps: list[Step[Any, Any]]
    levels: tuple[int | None, ...]  # of the computer in each seat at the end
    hosted: tuple[int, ...]  # at the end
    assisted: set[int]  # seats that the computer played at any time
    data: bytes  # without any torn last entry
    resigned: dict[int, int]  # each seat that did, and after how many steps
    timed_out: set[int]  # those of them that had no choice
    is_time_up: bool = False

    @classmethod
    def at_start(cls, game: AnyGame, start: Start[Any], data: bytes) -> Self:
        levels = tuple(player.level for player in start.players)
        assisted = {seat for seat, level in enumerate(levels) if level}
        return cls(game, start, [], levels, start.hosted, assisted, data, {}, set())

    def add(self, entry: Happening, after: Any) -> None:
        """`after` is the state that the entry led to."""
        match entry:
            case Resigned(_, seat, timed_out):
                self.resigned[seat] = len(self.steps)
                self.timed_out |= {seat} if timed_out else set()
            case TimeUp():
                self.is_time_up = True
            case Resumed(at, levels, hosted):
                self.steps.append(Step(self.state, after, at, resumed=True))
                self.levels, self.hosted = levels, hosted
                self.assisted |= {seat for seat, level in enumerate(levels) if level}
            case Advanced(at):
                self.steps.append(Step(self.state, after, at))
            case Decided(at, seat, stamp, action, rejection, rival, margin_us):
                self.steps.append(
                    Step(self.state, after, at, seat, action, stamp, rejection, rival, margin_us)
                )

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

    @cached_property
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


def read_start(data: bytes, games: Mapping[str, AnyGame], file: str) -> Record:
    """As if no move had been made, which is quick to read."""
    try:
        _, (_, end) = islice(checked_entries(data, len(SIGNATURE)), 2)
    except (wire.Malformed, ValueError):
        end = len(data)
    return read_record(data[:end], games, file)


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
        "timeup": TimeUp,
    }
    body, end = next(entries)
    start = wire.unpack(body, {"start": wire.of(Start, game.state_type)})
    if (
        start is None
        or not game.is_possible(start.opening)
        or game.seats(start.opening) != len(start.players)
    ):
        raise wire.Malformed("an impossible start")

    record = Record.at_start(game, start, b"")
    for body, end in entries:  # noqa: B007 - the last `end` is where the whole entries stop
        if (entry := wire.unpack(body, kinds)) is not None:
            record.add(entry, _state_after(game, record.state, entry))
            if not len(record.levels) == game.seats(record.state) == len(start.players):
                raise wire.Malformed("a change in the number of seats")
    record.data = data[:end]
    return record


def _state_after(game: AnyGame, state: Any, entry: Happening) -> Any:
    if isinstance(entry, Advanced):
        if not game.is_possible(entry.state):
            raise wire.Malformed("an impossible state")
        return entry.state
    if isinstance(entry, Resumed | TimeUp):
        return state
    if max(entry.seat, getattr(entry, "rival", None) or 0) >= game.seats(state):
        raise wire.Malformed("no such seat")
    if isinstance(entry, Resigned) or entry.rejection:
        return state
    if isinstance(after := game.apply(state, entry.seat, entry.action), Rejection):
        raise wire.Malformed("an illegal move")
    return after


def events(record: Record) -> Iterator[dict[str, object]]:
    """The lines of `replay --json`."""
    game, names = record.game, [player.name for player in record.start.players]
    yield {"event": "match", "game": game.name, "players": names, **game.headline(record.start.opening)}
    for number, step in enumerate(record.steps):
        for seat in (seat for seat, at in record.resigned.items() if at == number):
            yield {
                "event": "resign",
                "seat": seat,
                **({"timed_out": True} if seat in record.timed_out else {}),
            }
        yield from game.report(step)
    if record.winner is not None:
        yield {"event": "end", "winner": record.winner, **({"time_up": True} if record.is_time_up else {})}
